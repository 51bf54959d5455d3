package dev.genet.internal.cli;

/** Encrypted data is not what its owner should get. Shown without a stack trace. */
final class CheckFailedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CheckFailedException(String message) {
    super(message);
  }
}
