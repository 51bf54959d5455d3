package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;

/** For calls that the build refuses, and that reflection can still make. */
final class Unsupported {
  private Unsupported() {}

  static EnclaveException call(String method) {
    return new EnclaveException(
        method
            + " cannot work in an enclave. Call it in a filter or servlet on the host. [GEN720]");
  }
}
