package dev.genet.system.confinement;

import dev.genet.kit.harness.Prerequisites;
import org.junit.jupiter.api.BeforeAll;

/** The same under Gramine, with its own trusted and encrypted files. */
class GramineMountsIT extends MountsIT {
  @BeforeAll
  static void requireGramine() {
    Prerequisites.requireGramine("GramineMountsIT");
  }

  @Override
  String backend() {
    return "gramine-direct";
  }
}
