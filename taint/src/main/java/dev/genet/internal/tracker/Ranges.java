package dev.genet.internal.tracker;

import org.jspecify.annotations.Nullable;

/**
 * The steps of summaries that concern arrays. Like all steps, each takes the call's label so far as
 * its last argument, and returns it with what it has read.
 */
public final class Ranges {
  private Ranges() {}

  public static int read(@Nullable Object array, int start, int count, int label) {
    return array == null || isClean(array) ? label : label | ArrayLabels.read(array, start, count);
  }

  public static int readTo(@Nullable Object array, int start, int end, int label) {
    return read(array, start, end - start, label);
  }

  public static int readBlocks(@Nullable Object array, int start, int blocks, int size, int label) {
    return read(array, start, blocks * size, label);
  }

  public static int readAll(@Nullable Object array, int label) {
    return array == null || isClean(array) ? label : label | ArrayLabels.readAll(array);
  }

  /** For a search, which may end long before the array does. */
  public static int search(@Nullable Object array, int label) {
    return array == null || isClean(array) ? label : label | ArrayLabels.readEver(array);
  }

  public static int write(@Nullable Object array, int start, int count, int ofStart, int label) {
    if (array != null && Tracker.started && !Marks.isUniform(Marks.of(array), label)) {
      Elements.write(array, start, count, label, ofStart);
    }
    return label;
  }

  /** A value that reflection stores in an array of primitives is taken out of its box. */
  public static int unboxed(@Nullable Object array, @Nullable Object value, int label) {
    return array instanceof Object[] ? label : Steps.state(value, label);
  }

  public static int writeBase64(
      @Nullable Object array, int start, int sourceStart, int sourceEnd, int ofStart, int label) {
    return write(array, start, (sourceEnd - sourceStart) / 3 * 4, ofStart, label);
  }

  public static int raise(@Nullable Object array, int start, int count, int label) {
    if (array != null && label != 0) {
      ArrayLabels.raise(array, start, count, label);
    }
    return label;
  }

  public static int raiseAll(@Nullable Object array, int label) {
    if (array != null && label != 0) {
      ArrayLabels.raiseAll(array, label);
    }
    return label;
  }

  /** Between arrays of different classes, a copy may fail halfway. */
  public static int mayCopy(
      @Nullable Object source, int from, @Nullable Object target, int to, int count, int label) {
    if (source instanceof Object[] && target != null && source.getClass() != target.getClass()) {
      raise(target, to, count, read(source, from, count, label));
    }
    return label;
  }

  public static int copy(
      Object source, int from, Object target, int to, int count, int ofTo, int label) {
    if (label != 0 || !isClean(source) || !isClean(target)) {
      transcode(source, from, 1, target, to, 1, count, ofTo, label);
    }
    return label;
  }

  public static int cloned(Object original, Object clone, int label) {
    int length = ArrayLabels.lengthOf(original);
    if (length > 0) {
      copy(original, 0, clone, 0, length, 0, 0);
    }
    return label;
  }

  /** Copies {@code count} units, each of so many elements on either side. Positions count units. */
  public static int transcode(
      Object source,
      int from,
      int sourceUnit,
      Object target,
      int to,
      int targetUnit,
      int count,
      int ofTo,
      int label) {
    if (!Tracker.started) {
      return label;
    }
    int common = ArrayLabels.readCommon(source, from * sourceUnit, count * sourceUnit);
    if (common != ArrayLabels.MIXED) {
      write(target, to * targetUnit, count * targetUnit, ofTo, label | common);
      return label;
    }
    // The ranges may overlap.
    byte[] labels = new byte[count];
    for (int i = 0; i < count; i++) {
      labels[i] = (byte) ArrayLabels.read(source, (from + i) * sourceUnit, sourceUnit);
    }
    for (int start = 0, end = 1; start < count; end++) {
      if (end == count || labels[end] != labels[start]) {
        write(
            target,
            (to + start) * targetUnit,
            (end - start) * targetUnit,
            start == 0 ? ofTo : 0,
            label | labels[start]);
        start = end;
      }
    }
    return label;
  }

  private static boolean isClean(Object array) {
    return !Tracker.started || Marks.isUniform(Marks.of(array), 0);
  }
}
