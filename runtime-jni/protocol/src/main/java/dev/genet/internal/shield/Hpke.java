package dev.genet.internal.shield;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * The recipient of one message of RFC 9180, in its base mode with X25519, HKDF-SHA256 and
 * AES-128-GCM.
 */
final class Hpke {
  static final int KEY_BYTES = 32;

  private static final byte[] KEM = {'K', 'E', 'M', 0, 0x20};
  private static final byte[] SUITE = {'H', 'P', 'K', 'E', 0, 0x20, 0, 1, 0, 1};
  private static final byte[] BASE_MODE = {0};
  private static final byte[] FIRST_BLOCK = {1};
  private static final byte[] NOTHING = {};

  /** HMAC pads its key with zeros, and the JDK takes no empty one. */
  private static final byte[] NO_SALT = {0};

  private final KeyPair keys;

  Hpke(KeyPair keys) {
    this.keys = keys;
  }

  byte[] publicKey() {
    byte[] encoded = keys.getPublic().getEncoded();
    return Arrays.copyOfRange(encoded, encoded.length - KEY_BYTES, encoded.length);
  }

  byte[] open(byte[] encapsulated, byte[] info, byte[] associatedData, byte[] ciphertext)
      throws GeneralSecurityException {
    byte[] secret = extract(SUITE, decapsulate(encapsulated), "secret", NOTHING);
    byte[] context =
        join(
            BASE_MODE,
            extract(SUITE, NO_SALT, "psk_id_hash", NOTHING),
            extract(SUITE, NO_SALT, "info_hash", info));
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.DECRYPT_MODE,
        new SecretKeySpec(expand(SUITE, secret, "key", context, 16), "AES"),
        new GCMParameterSpec(128, expand(SUITE, secret, "base_nonce", context, 12)));
    cipher.updateAAD(associatedData);
    return cipher.doFinal(ciphertext);
  }

  private byte[] decapsulate(byte[] encapsulated) throws GeneralSecurityException {
    // The sender's key, in the envelope that this one's has.
    byte[] sender = keys.getPublic().getEncoded();
    System.arraycopy(encapsulated, 0, sender, sender.length - KEY_BYTES, KEY_BYTES);
    KeyAgreement agreement = KeyAgreement.getInstance("X25519");
    agreement.init(keys.getPrivate());
    agreement.doPhase(
        KeyFactory.getInstance("X25519").generatePublic(new X509EncodedKeySpec(sender)), true);
    byte[] extracted = extract(KEM, NO_SALT, "eae_prk", agreement.generateSecret());
    return expand(KEM, extracted, "shared_secret", join(encapsulated, publicKey()), KEY_BYTES);
  }

  private static byte[] extract(byte[] suite, byte[] salt, String label, byte[] material)
      throws GeneralSecurityException {
    return hmac(salt, labelled(suite, label, material));
  }

  /** For at most one block. */
  private static byte[] expand(byte[] suite, byte[] key, String label, byte[] info, int length)
      throws GeneralSecurityException {
    return Arrays.copyOf(
        hmac(key, join(new byte[] {0, (byte) length}, labelled(suite, label, info), FIRST_BLOCK)),
        length);
  }

  private static byte[] labelled(byte[] suite, String label, byte[] rest) {
    return join("HPKE-v1".getBytes(UTF_8), suite, label.getBytes(UTF_8), rest);
  }

  private static byte[] hmac(byte[] key, byte[] message) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return mac.doFinal(message);
  }

  static byte[] join(byte[]... parts) {
    ByteArrayOutputStream whole = new ByteArrayOutputStream();
    for (byte[] part : parts) {
      whole.write(part, 0, part.length);
    }
    return whole.toByteArray();
  }
}
