package dev.genet;

public final class Secrets {
  private Secrets() {}

  public static byte[] named(String name) {
    throw new AssertionError();
  }
}
