package dev.genet.system.confinement;

import dev.genet.kit.harness.Prerequisites;
import org.junit.jupiter.api.BeforeAll;

/** The same under Gramine, with its own encrypted files. */
class GramineMountKeysIT extends MountKeysIT {
  @BeforeAll
  static void requireGramine() {
    Prerequisites.requireGramine("GramineMountKeysIT");
  }

  @Override
  String backend() {
    return "gramine-direct";
  }
}
