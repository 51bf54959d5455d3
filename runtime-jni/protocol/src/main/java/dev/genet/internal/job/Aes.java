package dev.genet.internal.job;

import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.ShortBufferException;
import javax.crypto.spec.SecretKeySpec;

/** The bare block cipher. It is keyed once, which costs more than a short record does. */
final class Aes {
  static final int BYTES = 16;

  private final Cipher ecb;

  Aes(byte[] key) {
    try {
      ecb = Cipher.getInstance("AES/ECB/NoPadding");
      ecb.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK lacks AES-256", e);
    }
  }

  /** Encrypts whole blocks from the start of one array to that of another. */
  void encrypt(byte[] source, int length, byte[] target) {
    try {
      ecb.update(source, 0, length, target, 0);
    } catch (ShortBufferException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
