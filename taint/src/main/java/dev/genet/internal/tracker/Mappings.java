package dev.genet.internal.tracker;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The steps for files that are mapped for writing. Their memory is a way out. */
public final class Mappings {
  /** As {@code FileChannelImpl.MAP_RW}. */
  private static final int SHARED_AND_WRITABLE = 1;

  /** The start and the end of each. */
  private static volatile long[] bounds = {};

  private Mappings() {}

  static synchronized void watch(long address, long bytes, int protection) {
    if (protection == SHARED_AND_WRITABLE) {
      long[] more = Arrays.copyOf(bounds, bounds.length + 2);
      more[more.length - 2] = address;
      more[more.length - 1] = address + bytes;
      bounds = more;
    }
  }

  public static synchronized int unmapped(long address, int label) {
    for (int i = 0; i < bounds.length; i += 2) {
      if (bounds[i] == address) {
        long[] fewer = Arrays.copyOf(bounds, bounds.length - 2);
        System.arraycopy(bounds, i + 2, fewer, i, fewer.length - i);
        bounds = fewer;
      }
    }
    return label;
  }

  /** Comes before a copy, whose labels are only moved afterwards. */
  public static int mayMove(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes, int label) {
    if (target == null && bounds.length > 0) {
      requireClean(to, bytes, Memory.peek(source, from, bytes, label));
    }
    return label;
  }

  static void requireClean(long address, long bytes, int label) {
    long[] all = bounds;
    for (int i = 0; label != 0 && i < all.length; i += 2) {
      if (address < all[i + 1] && address + bytes > all[i]) {
        Sinks.leaves("What is written to a mapped file", label);
      }
    }
  }
}
