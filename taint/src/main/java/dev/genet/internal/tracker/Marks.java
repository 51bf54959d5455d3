package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;

/**
 * The top 25 bits of an array's mark word, which HotSpot 17 leaves unused (oops/markWord.hpp). They
 * hold either one run of elements with one label, all others being clean, or the number of an
 * {@link ElementTable}. While the array is locked, its word is elsewhere.
 */
final class Marks {
  static final int MOST_TABLES = 1 << 24;

  private static final long LOCK = 3;
  private static final long UNLOCKED = 1;
  private static final int HASH_SHIFT = 8;
  private static final long HASH = 0x7fffffffL << HASH_SHIFT;
  private static final int FROM_SHIFT = 39;
  private static final int TO_SHIFT = 49;
  private static final int LABEL_SHIFT = 59;
  private static final int BOUND = 0x3ff;
  private static final long BOUNDS = (long) BOUND << FROM_SHIFT | (long) BOUND << TO_SHIFT;
  private static final long TABLE = 1L << 63;
  private static final long STATE = -1L << FROM_SHIFT;

  private static int lastHash;

  private Marks() {}

  static boolean areAsExpected() {
    Object probe = new byte[1];
    long hash = System.identityHashCode(probe);
    return (of(probe) & (STATE | HASH | LOCK)) == (hash << HASH_SHIFT | UNLOCKED);
  }

  static long of(Object array) {
    return JdkUnsafe.getUnsafe().getLong(array, 0);
  }

  /** Whether all elements have the run's label. */
  static boolean isUniform(long mark) {
    return (mark & (TABLE | BOUNDS | LOCK)) == UNLOCKED;
  }

  static boolean isUniform(long mark, int label) {
    return (mark & (STATE | LOCK)) == ((long) label << LABEL_SHIFT | UNLOCKED);
  }

  static boolean isRun(long mark) {
    return (mark & (TABLE | LOCK)) == UNLOCKED;
  }

  static boolean isLocked(long mark) {
    return (mark & LOCK) != UNLOCKED;
  }

  static int labelOf(long run) {
    return (int) (run >>> LABEL_SHIFT);
  }

  static int startOf(long run) {
    return (int) (run >>> FROM_SHIFT) & BOUND;
  }

  static int endOf(long run, int length) {
    int end = (int) (run >>> TO_SHIFT) & BOUND;
    return end == 0 ? length : end;
  }

  static int tableOf(long mark) {
    return (int) (mark >>> FROM_SHIFT) & (MOST_TABLES - 1);
  }

  static int hashOf(long mark) {
    return (int) ((mark & HASH) >>> HASH_SHIFT);
  }

  static boolean fits(int start, int end, int length) {
    return start <= BOUND && (end <= BOUND || end == length);
  }

  static long run(int label, int start, int end, int length) {
    return label == 0
        ? 0
        : (long) label << LABEL_SHIFT
            | (long) start << FROM_SHIFT
            | (end == length ? 0 : (long) end << TO_SHIFT);
  }

  static long table(int number) {
    return TABLE | (long) number << FROM_SHIFT;
  }

  /** For a new object of any class, which no other thread has yet. */
  static void setHash(Object object, int hash) {
    long mark;
    do {
      mark = of(object);
    } while (!JdkUnsafe.getUnsafe()
        .compareAndSetLong(object, 0, mark, (mark & ~HASH) | (long) hash << HASH_SHIFT));
  }

  /** Also gives the array an identity hash, since a full collection resets words without one. */
  static boolean replace(Object array, long mark, long state) {
    long next = (mark & ~STATE) | state;
    if ((mark & HASH) == 0) {
      lastHash += 0x61c88647;
      next |= (long) (lastHash >>> 1 | 1) << HASH_SHIFT;
    }
    return JdkUnsafe.getUnsafe().compareAndSetLong(array, 0, mark, next);
  }
}
