package dev.genet.internal.wire;

/** What an entry method may do to a root of its input, or to anything that the root refers to. */
public enum Effect {
  READS,
  WRITES,
  /** Reads it again and again, and so expects to see what another thread writes meanwhile. */
  POLLS;

  /** Its bit in {@link Boundary#effects}. */
  public int bit() {
    return 1 << ordinal();
  }
}
