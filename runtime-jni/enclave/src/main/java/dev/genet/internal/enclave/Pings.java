package dev.genet.internal.enclave;

/** Counts the host's pings, about one a second. It is a clock that costs nothing to read. */
public final class Pings {
  private static volatile int count;

  private Pings() {}

  public static int count() {
    return count;
  }

  /** On the control lane's thread. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  static void heard() {
    count++;
  }
}
