package dev.genet.internal.wire;

/** What an entry method may do to a root of its input, or to anything that the root refers to. */
public enum Effect {
  READS,
  WRITES,
  /** Reads it again and again, and so expects to see what another thread writes meanwhile. */
  POLLS,
  /** Synchronizes on it, so the host's threads may do that too. */
  LOCKS,
  /** Uses it under some lock, so that calls rely on not overlapping. For a static, its class's. */
  UNDER_LOCK;

  /** Its bit in {@link Boundary#effects}. */
  public int bit() {
    return 1 << ordinal();
  }

  public boolean isAmong(byte[] ofRoots) {
    for (byte bits : ofRoots) {
      if ((bits & bit()) != 0) {
        return true;
      }
    }
    return false;
  }
}
