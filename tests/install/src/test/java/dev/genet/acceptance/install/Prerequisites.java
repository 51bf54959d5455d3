package dev.genet.acceptance.install;

import org.junit.jupiter.api.Assumptions;

/** Skips a test that needs more than a JDK, Maven and a C compiler, and says so by name. */
final class Prerequisites {
  private Prerequisites() {}

  /** Returns its home. */
  static String requireJava(int release, String test) {
    String variable = "GENET_JAVA" + release + "_HOME";
    String home = System.getenv(variable);
    require(home != null, test, "a JDK " + release + " in " + variable);
    return home;
  }

  static void requireCommand(User user, String command, String test) {
    require(user.run("command -v " + command).status() == 0, test, command);
  }

  private static void require(boolean present, String test, String what) {
    if (!present) {
      System.err.println("SKIPPED " + test + ": it needs " + what + ".");
    }
    Assumptions.assumeTrue(present, what);
  }
}
