package dev.genet;

public final class Enclave {
  private Enclave() {}

  public static boolean isPartitioned(Class<?> entryClass) {
    throw new AssertionError();
  }

  public static Enclave of(Class<?> entryClass) {
    throw new AssertionError();
  }

  public void start() {
    throw new AssertionError();
  }

  public boolean isAlive() {
    throw new AssertionError();
  }

  public void stop() {
    throw new AssertionError();
  }
}
