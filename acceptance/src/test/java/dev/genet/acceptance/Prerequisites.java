package dev.genet.acceptance;

import org.junit.jupiter.api.Assumptions;

/** Skips a test that needs more than a JDK, Maven and a C compiler, and says so by name. */
final class Prerequisites {
  private Prerequisites() {}

  static void require(boolean present, String test, String what) {
    if (!present) {
      System.err.println("SKIPPED " + test + ": it needs " + what + ".");
    }
    Assumptions.assumeTrue(present, what);
  }
}
