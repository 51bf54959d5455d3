package dev.genet;

import org.jspecify.annotations.Nullable;

/** A call's arguments were not let into the enclave, and the method did not run. */
public class InputRejectedException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public InputRejectedException(String message) {
    super(message);
  }

  public InputRejectedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
