package dev.genet.internal.typecheck.heap;

import java.util.Locale;

/** One of the two JVMs. */
public enum Side {
  HOST,
  ENCLAVE;

  public Side other() {
    return this == HOST ? ENCLAVE : HOST;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
