package dev.genet;

import dev.genet.internal.shield.Provisioned;

/** What the data's owner has handed to this enclave with {@code genet provision --secret}. */
public final class Secrets {
  private Secrets() {}

  /**
   * Returns a copy of a secret's bytes. Outside an enclave, as in a unit test, it reads the file of
   * that name in the folder that the system property {@code genet.insecureSecrets} names.
   *
   * @throws EnclaveException if there is no such secret
   */
  public static byte[] named(String name) {
    return Provisioned.secret(name);
  }
}
