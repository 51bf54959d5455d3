package dev.genet.internal.host;

/**
 * Where each host thread stands with one enclave. A place is an array, which is a JDK type, so that
 * a container's threads do not pin this class loader. Storing into one never fails.
 */
final class Places {
  /** The number of the lane whose callback the thread is in, or {@link #NO_LANE}. */
  static final int LANE = 0;

  /** The depth of that callback. */
  static final int DEPTH = 1;

  /** The seat that the thread had last. */
  static final int SEAT = 2;

  /** The control lane has this number, and carries no calls. */
  static final int NO_LANE = 0;

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<int[]> places = ThreadLocal.withInitial(() -> new int[SEAT + 1]);

  int[] ofCurrentThread() {
    return places.get();
  }
}
