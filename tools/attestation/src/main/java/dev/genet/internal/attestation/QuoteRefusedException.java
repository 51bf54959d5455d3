package dev.genet.internal.attestation;

/** The quote or its collateral is malformed, forged, revoked or stale, so it proves nothing. */
public final class QuoteRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  QuoteRefusedException(String reason) {
    super(reason);
  }

  static void require(boolean condition, String reason) {
    if (!condition) {
      throw new QuoteRefusedException(reason);
    }
  }
}
