package dev.genet.internal.audit;

/** What the auditor asked cannot be answered. The message names the cause and the remedy. */
public final class AuditException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  AuditException(String message) {
    super(message);
  }
}
