package dev.genet;

import dev.genet.internal.shield.KeyFile;
import dev.genet.internal.shield.Provisioned;
import dev.genet.internal.shield.SivCipher;
import java.io.IOException;
import java.nio.file.Path;

/**
 * A key for authenticated encryption, for shields and for the owner of their data. It has no nonce
 * or mode to choose, gives up its bytes to nobody, and cannot cross the boundary. It may be used
 * from any thread.
 *
 * <p>Associated data is authenticated but not stored. It ties a ciphertext to its purpose, and
 * decrypting needs the same bytes.
 */
public final class ShieldKey {
  private final SivCipher cipher;

  private ShieldKey(byte[] secret) {
    cipher = new SivCipher(secret);
  }

  /**
   * In an enclave: returns a key from the source that genet.xml names.
   *
   * @throws EnclaveException if there is no source, or it has no such key
   */
  public static ShieldKey named(String name) {
    return new ShieldKey(Provisioned.key(name));
  }

  /** For the data's owner: reads a key from a key file. */
  public static ShieldKey read(Path keyFile, String name) throws IOException {
    return new ShieldKey(KeyFile.read(keyFile, name));
  }

  /**
   * For the data's owner: adds a new random key to a key file, which is made if need be.
   *
   * @param name letters, digits, dots, dashes and underscores
   * @throws IOException if the file has a key of that name already
   */
  public static ShieldKey generate(Path keyFile, String name) throws IOException {
    return new ShieldKey(KeyFile.add(keyFile, name));
  }

  /** Equal plaintexts give different ciphertexts, each 34 bytes longer. */
  public byte[] encrypt(byte[] plaintext, byte[] associatedData) {
    return cipher.encrypt(plaintext, associatedData, true);
  }

  /**
   * Equal inputs give equal ciphertexts, each 18 bytes longer, so that the host can group them.
   * That is also what the host learns.
   */
  public byte[] encryptDeterministically(byte[] plaintext, byte[] associatedData) {
    return cipher.encrypt(plaintext, associatedData, false);
  }

  /**
   * Decrypts either form.
   *
   * @throws InputRejectedException unless this key made exactly these bytes, with the same
   *     associated data
   */
  public byte[] decrypt(byte[] ciphertext, byte[] associatedData) {
    return cipher.decrypt(ciphertext, associatedData);
  }
}
