package dev.genet;

import java.io.IOException;
import java.nio.file.Path;

public final class ShieldKey {
  private ShieldKey() {}

  public static ShieldKey named(String name) {
    throw new AssertionError();
  }

  public static ShieldKey read(Path keyFile, String name) throws IOException {
    throw new AssertionError();
  }

  public static ShieldKey generate(Path keyFile, String name) throws IOException {
    throw new AssertionError();
  }

  public byte[] encrypt(byte[] plaintext, byte[] associatedData) {
    throw new AssertionError();
  }

  public byte[] encryptDeterministically(byte[] plaintext, byte[] associatedData) {
    throw new AssertionError();
  }

  public byte[] decrypt(byte[] ciphertext, byte[] associatedData) {
    throw new AssertionError();
  }
}
