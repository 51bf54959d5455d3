package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;

/**
 * 25 bits of an array's mark word that HotSpot leaves unused (oops/markWord.hpp). Up to release 21
 * all lie above the hash, and in 25 the label's four lie below it. They hold either one run of
 * elements with one label, all others being clean, or the number of an {@link ElementTable}. While
 * the array is locked, its word may be elsewhere.
 */
final class Marks {
  static final int MOST_TABLES = 1 << 24;

  private static final long LOCK = 3;
  private static final long UNLOCKED = 1;
  private static final int HASH_SHIFT = Settings.hashShift;
  private static final long HASH = 0x7fffffffL << HASH_SHIFT;
  private static final int FROM_SHIFT = HASH_SHIFT + 31;
  private static final int TO_SHIFT = FROM_SHIFT + 10;
  private static final int LABEL_SHIFT = Settings.labelShift;
  private static final int LABEL = 15;
  private static final int BOUNDS_BITS = 20;
  private static final int BOUND = 0x3ff;
  private static final long BOUNDS = (long) BOUND << FROM_SHIFT | (long) BOUND << TO_SHIFT;
  private static final long TABLE = 1L << 63;
  private static final long STATE = TABLE | BOUNDS | (long) LABEL << LABEL_SHIFT;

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
    return (int) (run >>> LABEL_SHIFT) & LABEL;
  }

  static int startOf(long run) {
    return (int) (run >>> FROM_SHIFT) & BOUND;
  }

  static int endOf(long run, int length) {
    int end = (int) (run >>> TO_SHIFT) & BOUND;
    return end == 0 ? length : end;
  }

  static int tableOf(long mark) {
    return (int) ((mark & BOUNDS) >>> FROM_SHIFT) | labelOf(mark) << BOUNDS_BITS;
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
    return TABLE
        | ((long) number << FROM_SHIFT & BOUNDS)
        | (long) (number >>> BOUNDS_BITS) << LABEL_SHIFT;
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
