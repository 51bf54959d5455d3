package dev.genet.system.confinement;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh {@link MountedApp}, on the back end that a subclass may choose. */
abstract class MountFixture {
  MountedApp mounted;

  String backend() {
    return "process";
  }

  @BeforeEach
  void prepare(@TempDir Path folder) throws IOException {
    mounted = new MountedApp(folder, backend());
  }
}
