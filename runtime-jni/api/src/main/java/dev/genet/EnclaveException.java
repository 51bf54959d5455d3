package dev.genet;

import org.jspecify.annotations.Nullable;

/**
 * A call to an entry class failed for a reason that the plain program does not have. The message
 * names the cause and the remedy.
 */
public class EnclaveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EnclaveException(String message) {
    super(message);
  }

  public EnclaveException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
