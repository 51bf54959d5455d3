package dev.genet.internal.attestation;

/** What decides which collateral a machine's quotes need. */
public record PlatformKind(String fmspc, Authority ca) {
  /**
   * Which of Intel's two authorities issued its PCK certificate, in the names of Intel's service.
   */
  public enum Authority {
    processor,
    platform
  }
}
