package dev.genet.acceptance;

import dev.genet.internal.jvm.trimmed.TrimmedJvm;
import dev.genet.internal.model.config.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/** Skips a test that needs more than a JDK, Maven and a C compiler, and says so by name. */
final class Prerequisites {
  static final boolean HAS_GRAMINE =
      Outcome.of(List.of("sh", "-c", "command -v gramine-direct")).status() == 0;

  private Prerequisites() {}

  static void requireGramine(String test) {
    require(HAS_GRAMINE, test, "Gramine 1.9 on the PATH");
  }

  /** Returns its home. */
  static Path requireTrimmedJvm(String test) {
    require(new TrimmedJvm(Jvm.Compiler.C2, false).isBuilt(), test, "one run of bin/genet jvm");
    return Path.of(Outcome.ofGenet(List.of("jvm")).succeeded().strip());
  }

  /** Returns its home. */
  static Path requireJava25(String test) {
    String home = System.getenv("GENET_JAVA25_HOME");
    require(home != null, test, "a JDK 25 in GENET_JAVA25_HOME");
    return Path.of(home);
  }

  static void require(boolean present, String test, String what) {
    if (!present) {
      System.err.println("SKIPPED " + test + ": it needs " + what + ".");
    }
    Assumptions.assumeTrue(present, what);
  }
}
