package dev.genet.internal.model;

/** The system that this tool runs on. A build runs the enclave's JVM, so it needs Linux too. */
public final class Platform {
  private Platform() {}

  public static boolean isLinux() {
    return name().equals("Linux");
  }

  public static void requireLinux() {
    if (!isLinux()) {
      throw new BadInputException(
          "This machine",
          "runs "
              + name()
              + ", and an enclave is built and run only on Linux. Use a Linux container or virtual"
              + " machine. To only compile and test here, run mvn test, or add -Dgenet.skip. [GEN410]");
    }
  }

  private static String name() {
    return System.getProperty("os.name");
  }
}
