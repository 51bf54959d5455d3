package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.shield.SivCipher;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The owner's key, from which all keys of a job's data follow. */
public final class DataKey {
  /** Its name in a key file. */
  public static final String NAME = "data";

  private static final String HMAC = "HmacSHA256";

  /** For settings, and for lines and records that are encrypted one by one. */
  final SivCipher shield;

  private final Mac root;

  public DataKey(byte[] secret) {
    shield = new SivCipher(secret);
    root = macOf(macOf(secret).doFinal("genet job 1".getBytes(UTF_8)));
  }

  /** 32 bytes that only a holder of this key can compute. */
  synchronized byte[] derive(String purpose, byte[] subject, long number) {
    byte[] name = purpose.getBytes(UTF_8);
    return root.doFinal(
        ByteBuffer.allocate(name.length + 1 + Long.BYTES + subject.length)
            .put(name)
            .put((byte) 0)
            .putLong(number)
            .put(subject)
            .array());
  }

  static Mac macOf(byte[] key) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key, HMAC));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + HMAC, e);
    }
  }
}
