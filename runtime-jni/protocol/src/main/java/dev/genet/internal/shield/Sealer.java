package dev.genet.internal.shield;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sealed data; docs/formats.md gives the bytes. */
public final class Sealer {
  /** Where an enclave gets its keys. A request is sealing.h's {@code key_request}. */
  public interface Keys {
    /** Writes the request for this enclave's own key. */
    void keyRequest(byte[] target);

    /** Writes the key and returns null, or else returns why this enclave does not get it. */
    @Nullable String sealingKey(byte[] untrustedRequest, byte[] target);
  }

  private static final byte VERSION = 1;
  private static final int REQUEST_BYTES = 20;
  private static final int KEY_BYTES = 32;
  private static final byte OUTSIDE_AN_ENCLAVE = 3;

  private static volatile @Nullable Keys keys;

  private Sealer() {}

  public static void install(Keys enclaves) {
    keys = enclaves;
  }

  public static byte[] seal(byte[] plaintext, byte[] associatedData) {
    byte[] request = new byte[REQUEST_BYTES];
    request[0] = OUTSIDE_AN_ENCLAVE;
    Keys source = keys;
    if (source != null) {
      source.keyRequest(request);
    }
    return Hpke.join(
        new byte[] {VERSION}, request, cipherFor(request).encrypt(plaintext, associatedData, true));
  }

  public static byte[] unseal(byte[] untrusted, byte[] associatedData) {
    if (untrusted.length <= REQUEST_BYTES || untrusted[0] != VERSION) {
      throw new InputRejectedException(
          "This is no sealed data of format 1. Pass what Sealing.seal returned. [GEN605]");
    }
    SivCipher cipher = cipherFor(Arrays.copyOfRange(untrusted, 1, 1 + REQUEST_BYTES));
    try {
      return cipher.decrypt(
          Arrays.copyOfRange(untrusted, 1 + REQUEST_BYTES, untrusted.length), associatedData);
    } catch (InputRejectedException e) {
      throw new InputRejectedException(
          "The sealed data was changed, has other associated data, or comes from another signer,"
              + " product or machine. [GEN605]");
    }
  }

  private static SivCipher cipherFor(byte[] request) {
    Keys source = keys;
    if (source == null) {
      return new SivCipher(keyForTests(request));
    }
    byte[] key = new byte[KEY_BYTES];
    String obstacle = source.sealingKey(request, key);
    if (obstacle != null) {
      throw new InputRejectedException("The data cannot be unsealed: " + obstacle + ".");
    }
    return new SivCipher(key);
  }

  private static byte[] keyForTests(byte[] request) {
    if (System.getProperty(KeyFile.PROPERTY) == null) {
      throw new EnclaveException(
          "Sealing needs an enclave. For a test without one, set -D"
              + KeyFile.PROPERTY
              + " to a file that has a key named sealing. [GEN643]");
    }
    if (!Arrays.equals(request, Arrays.copyOf(new byte[] {OUTSIDE_AN_ENCLAVE}, REQUEST_BYTES))) {
      throw new InputRejectedException(
          "The data was changed, or only an enclave can unseal it. [GEN605]");
    }
    return KeyFile.fromConfiguredSource("sealing");
  }
}
