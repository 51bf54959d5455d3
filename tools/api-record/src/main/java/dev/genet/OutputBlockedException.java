package dev.genet;

import org.jspecify.annotations.Nullable;

public class OutputBlockedException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public OutputBlockedException(String message) {
    super(message);
  }

  public OutputBlockedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
