package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.DontInline;
import org.jspecify.annotations.Nullable;

/** What woven code calls before an instruction on an array. The instruction may still fail. */
public final class Elements {
  private Elements() {}

  /** {@code label} is that of the reference and the index. */
  public static int load(@Nullable Object array, int index, int label) {
    if (!Tracker.started || array == null) {
      return label;
    }
    if (label != 0) {
      Loops.blameIfOutside(index, ArrayLabels.lengthOf(array), label);
      if (Settings.width == 1) {
        return label;
      }
    }
    long mark = Marks.of(array);
    return label
        | (Marks.isUniform(mark) ? Marks.labelOf(mark) : ArrayLabels.readOne(array, mark, index));
  }

  /** After a store at a secret index, every element says something of that index. */
  public static void store(@Nullable Object array, int index, int label, int ofIndex) {
    if (!Tracker.started || array == null) {
      return;
    }
    int all = label | ofIndex;
    if (all != 0) {
      Loops.blameIfOutside(index, ArrayLabels.lengthOf(array), all);
    }
    if (!Marks.isUniform(Marks.of(array), all)) {
      writeOne(array, index, all, ofIndex);
    }
  }

  public static void storeReference(
      @Nullable Object array, int index, @Nullable Object value, int label, int ofIndex) {
    if (!Tracker.started || array == null) {
      return;
    }
    int all = label | ofIndex;
    if (all != 0) {
      Loops.blameIfOutside(index, ArrayLabels.lengthOf(array), all);
    }
    if (!Marks.isUniform(Marks.of(array), all) && (all != 0 || accepts(array, value))) {
      writeOne(array, index, all, ofIndex);
    }
  }

  /**
   * Whatever is stored through its reference gets that label, so all elements may as well have it.
   */
  public static void made(Object array, int ofLength) {
    if (ofLength != 0) {
      ArrayLabels.raiseAll(array, ofLength);
    }
  }

  public static void beforeLock(@Nullable Object lock) {
    if (Tracker.started && ArrayLabels.lengthOf(lock) > 0 && lock != null) {
      ElementTables.pin(lock, ArrayLabels.lengthOf(lock));
    }
  }

  @DontInline
  static void write(Object array, int start, int count, int label, int ofStart) {
    if (ofStart != 0 && count > 0) {
      ArrayLabels.raiseAll(array, ofStart);
    }
    ArrayLabels.write(array, start, count, label | ofStart);
  }

  @DontInline
  private static void writeOne(Object array, int index, int label, int ofIndex) {
    if (ofIndex != 0) {
      ArrayLabels.raiseAll(array, ofIndex);
    }
    ArrayLabels.writeOne(array, index, label | ofIndex);
  }

  /** A store that the JVM refuses must not clean the element that stays. */
  private static boolean accepts(Object array, @Nullable Object value) {
    return value == null
        || array.getClass() == Object[].class
        || array.getClass().getComponentType().isInstance(value);
  }
}
