package dev.genet.internal.jvm;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.Container;
import java.io.IOException;
import java.nio.file.Path;
import net.fornwall.jelf.ElfFile;

/** The launcher and the channel's library, which suit only the system on which Genet was built. */
public final class NativeParts {
  public static final String LAUNCHER = "launcher";
  static final String CHANNEL = "libgenet.so";

  private NativeParts() {}

  public static byte[] read(Container runtime, String name) {
    String file = "META-INF/genet/native/" + name;
    if (!runtime.files().contains(file)) {
      throw new BadInputException(
          runtime.path(),
          "has no "
              + name
              + ", since it was not built on Linux. Build and install Genet on Linux. [GEN410]");
    }
    return runtime.read(file);
  }

  static void requireSameProcessor(Container runtime, Path jdkHome) throws IOException {
    if (ElfFile.from(read(runtime, LAUNCHER)).e_machine
        != ElfFile.from(jdkHome.resolve("lib/libjava.so").toFile()).e_machine) {
      throw new BadInputException(
          jdkHome,
          "is for another processor than this build of Genet. Build Genet from source on this"
              + " machine, or partition on one like that which built it. [GEN410]");
    }
  }
}
