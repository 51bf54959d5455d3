package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.InputRejectedException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The synthetic-IV construction over HMAC-SHA256 and AES-256-CTR; docs/formats.md gives the bytes.
 * The tag is the IV, so even a host that controls the random numbers learns only what is equal.
 */
public final class SivCipher {
  private static final byte VERSION = 1;
  private static final byte DETERMINISTIC = 0;
  private static final byte SALTED = 1;
  private static final int SALT = 16;
  private static final int TAG = 16;
  private static final String HMAC = "HmacSHA256";
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Finding and keying these costs more than a short record does. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<Mac> macs;

  private static final ThreadLocal<Cipher> COUNTERS =
      ThreadLocal.withInitial(SivCipher::newCounter);
  private final SecretKey streamKey;

  public SivCipher(byte[] secret) {
    SecretKey root = new SecretKeySpec(secret, HMAC);
    SecretKey tagKey =
        new SecretKeySpec(macOf(root).doFinal("genet shield tag".getBytes(UTF_8)), HMAC);
    macs = ThreadLocal.withInitial(() -> macOf(tagKey));
    streamKey =
        new SecretKeySpec(macOf(root).doFinal("genet shield stream".getBytes(UTF_8)), "AES");
  }

  public byte[] encrypt(byte[] plaintext, byte[] associatedData, boolean salted) {
    byte[] header = new byte[headerLength(salted)];
    if (salted) {
      RANDOM.nextBytes(header);
    }
    header[0] = VERSION;
    header[1] = salted ? SALTED : DETERMINISTIC;
    byte[] tag = tagOf(header, associatedData, plaintext);
    return ByteBuffer.allocate(header.length + TAG + plaintext.length)
        .put(header)
        .put(tag)
        .put(stream(tag, plaintext, 0))
        .array();
  }

  public byte[] decrypt(byte[] untrusted, byte[] associatedData) {
    int headerLength = headerLength(untrusted.length > 1 && untrusted[1] == SALTED);
    if (untrusted.length < headerLength + TAG || untrusted[0] != VERSION) {
      throw new InputRejectedException(
          "This is no ciphertext of format 1. Encrypt the data with a ShieldKey. [GEN604]");
    }
    byte[] tag = Arrays.copyOfRange(untrusted, headerLength, headerLength + TAG);
    byte[] plaintext = stream(tag, untrusted, headerLength + TAG);
    if (!MessageDigest.isEqual(
        tag, tagOf(Arrays.copyOf(untrusted, headerLength), associatedData, plaintext))) {
      throw new InputRejectedException(
          "The ciphertext was changed, or made with another key or other associated data. [GEN604]");
    }
    return plaintext;
  }

  private static int headerLength(boolean salted) {
    return 2 + (salted ? SALT : 0);
  }

  private byte[] tagOf(byte[] header, byte[] associatedData, byte[] plaintext) {
    Mac mac = macs.get();
    mac.reset();
    mac.update(header);
    mac.update(ByteBuffer.allocate(Long.BYTES).putLong(associatedData.length).array());
    mac.update(associatedData);
    return Arrays.copyOf(mac.doFinal(plaintext), TAG);
  }

  private byte[] stream(byte[] tag, byte[] input, int offset) {
    try {
      Cipher counter = COUNTERS.get();
      counter.init(Cipher.ENCRYPT_MODE, streamKey, new IvParameterSpec(tag));
      return counter.doFinal(input, offset, input.length - offset);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK lacks AES-256", e);
    }
  }

  private static Cipher newCounter() {
    try {
      return Cipher.getInstance("AES/CTR/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has AES", e);
    }
  }

  private static Mac macOf(SecretKey key) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(key);
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + HMAC, e);
    }
  }
}
