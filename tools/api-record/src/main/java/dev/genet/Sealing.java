package dev.genet;

public final class Sealing {
  private Sealing() {}

  public static byte[] seal(byte[] plaintext, byte[] associatedData) {
    throw new AssertionError();
  }

  public static byte[] unseal(byte[] sealed, byte[] associatedData) {
    throw new AssertionError();
  }
}
