package dev.genet.internal.tracker;

import org.jspecify.annotations.Nullable;

/**
 * A label for each byte outside the heap, in a page table that has only pages which saw a secret.
 */
final class OffHeap {
  private static final int LEVEL_BITS = 12;
  private static final int SIZE = 1 << LEVEL_BITS;
  private static final int LEVELS = 3;
  private static final @Nullable Object[] ROOT = new Object[SIZE];

  private OffHeap() {}

  static int read(long address, long bytes) {
    int label = 0;
    for (long at = address, end = address + bytes; at < end; at = nextPage(at)) {
      byte[] page = pageOf(at, false);
      for (long i = at, stop = endInPage(at, end); page != null && i < stop; i++) {
        label |= page[(int) i & (SIZE - 1)];
      }
    }
    return label;
  }

  /** Each byte keeps those of its labels that are in {@code kept}. */
  static void write(long address, long bytes, int kept, int label) {
    Mappings.requireClean(address, bytes, label);
    for (long at = address, end = address + bytes; at < end; at = nextPage(at)) {
      byte[] page = pageOf(at, label != 0);
      for (long i = at, stop = endInPage(at, end); page != null && i < stop; i++) {
        int index = (int) i & (SIZE - 1);
        page[index] = (byte) ((page[index] & kept) | label);
      }
    }
  }

  private static long nextPage(long address) {
    return (address | (SIZE - 1)) + 1;
  }

  private static long endInPage(long address, long end) {
    return end < nextPage(address) ? end : nextPage(address);
  }

  private static byte @Nullable [] pageOf(long address, boolean make) {
    Object node = ROOT;
    for (int level = LEVELS; level > 0 && node != null; level--) {
      @Nullable Object[] table = (Object[]) node;
      int index = (int) (address >>> (level * LEVEL_BITS)) & (SIZE - 1);
      node = table[index] == null && make ? add(table, index, level == 1) : table[index];
    }
    return (byte[]) node;
  }

  private static synchronized @Nullable Object add(
      @Nullable Object[] table, int index, boolean page) {
    if (table[index] == null) {
      table[index] = page ? new byte[SIZE] : new Object[SIZE];
    }
    return table[index];
  }
}
