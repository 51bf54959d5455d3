package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.DontInline;
import org.jspecify.annotations.Nullable;

/** The labels of array elements. What a range has outside its array is passed over. */
final class ArrayLabels {
  static final int MIXED = -1;

  private ArrayLabels() {}

  /** -1 for what is no array. Compiled code knows the type, and keeps one branch of this. */
  static int lengthOf(@Nullable Object any) {
    if (any instanceof byte[] array) {
      return array.length;
    } else if (any instanceof int[] array) {
      return array.length;
    } else if (any instanceof long[] array) {
      return array.length;
    } else if (any instanceof char[] array) {
      return array.length;
    } else if (any instanceof Object[] array) {
      return array.length;
    } else if (any instanceof double[] array) {
      return array.length;
    } else if (any instanceof float[] array) {
      return array.length;
    } else if (any instanceof short[] array) {
      return array.length;
    }
    return any instanceof boolean[] array ? array.length : -1;
  }

  /** The logarithm of an element's size, or -1 for what is no array. */
  static int shiftOf(Object any) {
    if (any instanceof byte[] || any instanceof boolean[]) {
      return 0;
    } else if (any instanceof Object[]) {
      return Tracker.referenceShift;
    } else if (any instanceof char[] || any instanceof short[]) {
      return 1;
    } else if (any instanceof int[] || any instanceof float[]) {
      return 2;
    }
    return any instanceof long[] || any instanceof double[] ? 3 : -1;
  }

  /** Its usual paths make no call, which would keep HotSpot from optimizing the loop around it. */
  static int readOne(Object array, long mark, int index) {
    if (Marks.isRun(mark)) {
      return index >= Marks.startOf(mark) && index < Marks.endOf(mark, Integer.MAX_VALUE)
          ? Marks.labelOf(mark)
          : 0;
    }
    ElementTable table = ElementTables.guess(mark);
    return table != null && index >= 0 && index < table.labels.length
        ? table.labels[index] | table.floor
        : read(array, index, 1);
  }

  static int readAll(Object array) {
    long mark = Marks.of(array);
    return Marks.isRun(mark) ? Marks.labelOf(mark) : read(array, 0, Integer.MAX_VALUE);
  }

  /** Like {@link #readAll} in constant time, but with labels that were overwritten since. */
  static int readEver(Object array) {
    long mark = Marks.of(array);
    ElementTable table =
        Marks.isRun(mark) || lengthOf(array) == 0 ? null : ElementTables.of(array, mark);
    return table == null ? readAll(array) : table.ever;
  }

  @DontInline
  static int read(Object array, int start, int count) {
    int length = lengthOf(array);
    int end = endOf(start, count, length);
    while (start < end) {
      long mark = Marks.of(array);
      if (Marks.isRun(mark)) {
        return start < Marks.endOf(mark, length) && end > Marks.startOf(mark)
            ? Marks.labelOf(mark)
            : 0;
      }
      ElementTable table = ElementTables.of(array, mark);
      if (table != null) {
        return table.read(start, end);
      }
    }
    return 0;
  }

  /** The label that all elements of a range have, or {@link #MIXED}. */
  static int readCommon(Object array, int start, int count) {
    int label = read(array, start, count);
    if (label == 0) {
      return 0;
    }
    int length = lengthOf(array);
    int end = endOf(start, count, length);
    long mark = Marks.of(array);
    if (Marks.isRun(mark)) {
      return start >= Marks.startOf(mark) && end <= Marks.endOf(mark, length) ? label : MIXED;
    }
    ElementTable table = ElementTables.of(array, mark);
    return table != null && table.areAll(start, end, label) ? label : MIXED;
  }

  @DontInline
  static void write(Object array, int start, int count, int label) {
    int length = lengthOf(array);
    int end = endOf(start, count, length);
    while (start < end) {
      long mark = Marks.of(array);
      if (Marks.isRun(mark)) {
        if (writeRun(array, mark, length, start, end, label)) {
          return;
        }
        continue;
      }
      ElementTable table = ElementTables.of(array, mark);
      if (table != null) {
        if (table.write(start, end, label)) {
          ElementTables.collapse(array, mark, table, label);
        }
        return;
      }
    }
  }

  static void writeOne(Object array, int index, int label) {
    long mark = Marks.of(array);
    ElementTable table =
        Marks.isRun(mark) || Marks.isLocked(mark) ? null : ElementTables.of(array, mark);
    if (table == null || index < 0 || index >= table.labels.length || table.labels.length == 1) {
      write(array, index, 1, label);
    } else if (table.writeOne(index, label)) {
      ElementTables.collapse(array, mark, table, label);
    }
  }

  /** Adds to the labels that elements have. */
  @DontInline
  static void raise(Object array, int start, int count, int label) {
    int length = lengthOf(array);
    int end = endOf(start, count, length);
    while (label != 0 && start < end) {
      long mark = Marks.of(array);
      if (Marks.isRun(mark)) {
        // Where labels differ, the run's spreads over the range. That blurs only their sources.
        if (writeRun(array, mark, length, start, end, label | Marks.labelOf(mark))) {
          return;
        }
        continue;
      }
      ElementTable table = ElementTables.of(array, mark);
      if (table != null) {
        table.raise(start, end, label);
        return;
      }
    }
  }

  static void raiseAll(Object array, int label) {
    if (label != 0 && !Marks.isUniform(Marks.of(array), label)) {
      raise(array, 0, Integer.MAX_VALUE, label);
    }
  }

  /** Returns false if the write is still to do, perhaps in a table. */
  private static boolean writeRun(
      Object array, long mark, int length, int start, int end, int label) {
    int old = Marks.labelOf(mark);
    int oldStart = Marks.startOf(mark);
    int oldEnd = Marks.endOf(mark, length);
    if (label == old && (label == 0 || (start >= oldStart && end <= oldEnd))) {
      return true;
    } else if (old == 0 || (start <= oldStart && end >= oldEnd)) {
      return setRun(array, mark, length, start, end, label);
    } else if (label == old && start <= oldEnd && end >= oldStart) {
      return setRun(
          array,
          mark,
          length,
          start < oldStart ? start : oldStart,
          end > oldEnd ? end : oldEnd,
          old);
    } else if (label == 0 && (end <= oldStart || start >= oldEnd)) {
      return true;
    } else if (label == 0 && start <= oldStart) {
      return setRun(array, mark, length, end, oldEnd, old);
    } else if (label == 0 && end >= oldEnd) {
      return setRun(array, mark, length, oldStart, start, old);
    }
    ElementTables.expand(array, mark, length);
    return false;
  }

  private static boolean setRun(
      Object array, long mark, int length, int start, int end, int label) {
    if (label == 0 || Marks.fits(start, end, length)) {
      return Marks.replace(array, mark, Marks.run(label, start, end, length));
    }
    ElementTables.expand(array, mark, length);
    return false;
  }

  private static int endOf(int start, int count, int length) {
    return start < 0 || count < 0 ? start : count > length - start ? length : start + count;
  }
}
