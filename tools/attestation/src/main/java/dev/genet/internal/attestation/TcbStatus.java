package dev.genet.internal.attestation;

/** How current a platform's hardware and firmware are, in the names of Intel's collateral. */
public enum TcbStatus {
  UpToDate,
  SWHardeningNeeded,
  ConfigurationNeeded,
  ConfigurationAndSWHardeningNeeded,
  OutOfDate,
  OutOfDateConfigurationNeeded,
  Revoked;

  /** A platform is no better than the enclave that made its quote. */
  TcbStatus withQuotingEnclave(TcbStatus quoting) {
    if (quoting == UpToDate) {
      return this;
    } else if (quoting == Revoked) {
      return Revoked;
    }
    return switch (this) {
      case UpToDate, SWHardeningNeeded -> OutOfDate;
      case ConfigurationNeeded, ConfigurationAndSWHardeningNeeded -> OutOfDateConfigurationNeeded;
      default -> this;
    };
  }
}
