package dev.genet.internal.wire;

import java.util.Locale;

/** What runs an enclave. The order is that of policy.h. */
public enum Backend {
  PROCESS,
  GRAMINE_DIRECT,
  SGX;

  /** As genet.xml spells it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
