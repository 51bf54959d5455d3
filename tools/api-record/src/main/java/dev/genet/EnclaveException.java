package dev.genet;

import org.jspecify.annotations.Nullable;

public class EnclaveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EnclaveException(String message) {
    super(message);
  }

  public EnclaveException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
