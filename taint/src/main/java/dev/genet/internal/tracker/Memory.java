package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import org.jspecify.annotations.Nullable;

/**
 * The steps for what is addressed as {@code Unsafe} does it: fields, elements and native memory.
 */
public final class Memory {
  private static final int IOVEC = 16;

  private Memory() {}

  public static int peek(@Nullable Object base, long offset, long bytes, int label) {
    if (!Tracker.started) {
      return label;
    } else if (base == null) {
      return label | OffHeap.read(offset, bytes);
    }
    int shift = ArrayLabels.shiftOf(base);
    return shift < 0
        ? label | FieldLabels.read(base, offset)
        : Ranges.read(base, indexOf(offset, shift), countOf(offset, bytes, shift), label);
  }

  public static int peekScaled(
      @Nullable Object base, long offset, long count, int shift, int label) {
    return peek(base, offset, count << shift, label);
  }

  public static int peekNative(long address, long offset, long bytes, int label) {
    return peek(null, address + offset, bytes, label);
  }

  public static int peekNativeTo(long address, long start, long end, int label) {
    return peekNative(address, start, end - start, label);
  }

  /** The buffers that an array of {@code struct iovec} points to. */
  @SuppressWarnings("NullAway")
  public static int peekVector(long address, int count, int label) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    int all = peekNative(address, 0, (long) count * IOVEC, label);
    for (long at = address; at < address + (long) count * IOVEC; at += IOVEC) {
      all = peekNative(unsafe.getLong(null, at), 0, unsafe.getLong(null, at + Long.BYTES), all);
    }
    return all;
  }

  /** Writes the first {@code bytes} of such buffers. */
  @SuppressWarnings("NullAway")
  public static int pokeVector(long address, int count, long bytes, int label) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    long left = bytes;
    for (long at = address; left > 0 && at < address + (long) count * IOVEC; at += IOVEC) {
      long room = unsafe.getLong(null, at + Long.BYTES);
      pokeNative(unsafe.getLong(null, at), room < left ? room : left, label);
      left -= room;
    }
    return label;
  }

  /** Comes before a write, so that no thread sees a new secret with the old label. */
  public static int mayPoke(@Nullable Object base, long offset, long bytes, int label) {
    if (label == 0) {
      return 0;
    } else if (base == null) {
      OffHeap.write(offset, bytes, -1, label);
      return label;
    }
    int shift = ArrayLabels.shiftOf(base);
    if (shift < 0) {
      FieldLabels.write(base, offset, -1, label);
      return label;
    }
    return Ranges.raise(base, indexOf(offset, shift), countOf(offset, bytes, shift), label);
  }

  public static int poke(@Nullable Object base, long offset, long bytes, int ofOffset, int label) {
    if (!Tracker.started) {
      return label;
    } else if (base == null) {
      OffHeap.write(offset, bytes, 0, label);
      return label;
    }
    int shift = ArrayLabels.shiftOf(base);
    if (shift < 0) {
      FieldLabels.write(base, offset, 0, label);
    } else if (shift == 0
        || base instanceof Object[]
        || ((offset | bytes) & ((1 << shift) - 1)) == 0) {
      Ranges.write(base, indexOf(offset, shift), countOf(offset, bytes, shift), ofOffset, label);
    } else {
      // Part of an element stays as it was.
      mayPoke(base, offset, bytes, label);
    }
    return label;
  }

  public static int pokeNative(long address, long bytes, int label) {
    return poke(null, address, bytes, 0, label);
  }

  public static int mayPokeNative(long address, long bytes, int label) {
    return mayPoke(null, address, bytes, label);
  }

  public static int swapped(
      @Nullable Object base, long offset, long bytes, boolean done, int ofOffset, int label) {
    int old = peek(base, offset, bytes, label);
    if (done && (old != label || ofOffset != 0)) {
      poke(base, offset, bytes, ofOffset, label);
    }
    return old;
  }

  /** Halves the range until each part has one label, or is one element. */
  public static int move(
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes,
      int ofTo,
      int label) {
    int found = peek(source, from, bytes, 0);
    if (found == 0
        || source == target
        || bytes < 2 * unitOf(source, target)
        || hasOnly(source, from, bytes, found)) {
      poke(target, to, bytes, ofTo, label | found);
    } else {
      long half = bytes / 2 & -unitOf(source, target);
      move(source, from, target, to, half, ofTo, label);
      move(source, from + half, target, to + half, bytes - half, 0, label);
    }
    return label;
  }

  private static boolean hasOnly(@Nullable Object base, long offset, long bytes, int label) {
    if (base != null) {
      int shift = ArrayLabels.shiftOf(base);
      return shift < 0
          || ArrayLabels.readCommon(base, indexOf(offset, shift), countOf(offset, bytes, shift))
              == label;
    }
    for (long i = 0; i < bytes; i++) {
      if (OffHeap.read(offset + i, 1) != label) {
        return false;
      }
    }
    return true;
  }

  private static long unitOf(@Nullable Object source, @Nullable Object target) {
    int ofSource = source == null ? 0 : ArrayLabels.shiftOf(source);
    int ofTarget = target == null ? 0 : ArrayLabels.shiftOf(target);
    return 1L << (ofSource > ofTarget ? ofSource : ofTarget);
  }

  private static int indexOf(long offset, int shift) {
    return (int) ((offset - Tracker.ARRAY_BASE) >> shift);
  }

  private static int countOf(long offset, long bytes, int shift) {
    return bytes <= 0 ? 0 : indexOf(offset + bytes - 1, shift) - indexOf(offset, shift) + 1;
  }
}
