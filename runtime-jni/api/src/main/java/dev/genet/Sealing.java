package dev.genet;

import dev.genet.internal.shield.Sealer;

/**
 * Encrypts data for the host to keep. Only an enclave of the same signer and product, on the same
 * machine, and of the same or a later security version opens it. The host can hand back an older
 * copy unnoticed.
 *
 * <p>Without SGX the key comes from a file of the host's user. Outside an enclave, as in a unit
 * test, it is the key named {@code sealing} in the file that {@code genet.insecureKeyFile} names.
 */
public final class Sealing {
  private Sealing() {}

  /** The result is 55 bytes longer. Associated data is authenticated but not stored. */
  public static byte[] seal(byte[] plaintext, byte[] associatedData) {
    return Sealer.seal(plaintext, associatedData);
  }

  /**
   * Returns what was sealed.
   *
   * @throws InputRejectedException if the data was changed, or is not this enclave's to open
   */
  public static byte[] unseal(byte[] sealed, byte[] associatedData) {
    return Sealer.unseal(sealed, associatedData);
  }
}
