package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;

/**
 * Opens stored lines and records that are encrypted one by one; see docs/formats.md. Each method
 * throws {@link InputRejectedException} unless the key sealed exactly what it is given.
 */
public final class LoneRecords {
  private static final byte[] LINE = "genet line 1".getBytes(UTF_8);
  private static final byte[] RECORD = "genet record 1".getBytes(UTF_8);

  private LoneRecords() {}

  /** Moves {@code text} to the line with its break, and returns its offset in the plain file. */
  public static long openLine(DataKey key, byte[] untrusted, int length, Span text) {
    byte[] plain = key.shield.decrypt(fromBase64(Arrays.copyOf(untrusted, length)), LINE);
    text.set(plain, Long.BYTES, plain.length - Long.BYTES);
    return ByteBuffer.wrap(plain).getLong();
  }

  public static byte[] openRecord(DataKey key, byte[] untrusted) {
    return key.shield.decrypt(untrusted, RECORD);
  }

  static byte[] fromBase64(byte[] untrusted) {
    try {
      return Base64.getDecoder().decode(untrusted);
    } catch (IllegalArgumentException e) {
      throw new InputRejectedException("This is not Base64, so it is no ciphertext. [GEN604]");
    }
  }
}
