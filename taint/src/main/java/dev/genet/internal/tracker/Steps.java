package dev.genet.internal.tracker;

import org.jspecify.annotations.Nullable;

/** The steps of summaries that concern labels themselves, and whole objects. */
public final class Steps {
  private static final int DEEPEST_STATE = 3;

  private Steps() {}

  public static int also(int other, int label) {
    return label | other;
  }

  public static int only(int other, int label) {
    return other;
  }

  /** Which class an object has is a matter of control. */
  public static int ifImplicit(int label) {
    return Settings.implicit ? label : 0;
  }

  /** Reads all that a value reaches. */
  public static int reaches(@Nullable Object value, int label) {
    if (value == null || !Tracker.started) {
      return label;
    } else if (value instanceof String text) {
      return label | Strings.labelOf(text);
    }
    int all = label;
    for (Object object : new Reach(value, true).objects) {
      all |= Reach.labelWithin(object) | Natives.labelOfDirect(object);
    }
    return all;
  }

  /** Writes all that a value reaches. */
  public static int stains(@Nullable Object value, int label) {
    if (value == null || label == 0 || value instanceof String) {
      return label;
    }
    Marker.markWritten(value, label);
    return label;
  }

  /** Reads a box, or a small tree of objects such as a cipher's key schedule. */
  public static int state(@Nullable Object value, int label) {
    return Tracker.started ? label | stateOf(value, DEEPEST_STATE) : label;
  }

  /**
   * Writes the arrays in a digest's own fields, but for the final ones, which hold shared tables.
   */
  public static int stainsArrays(Object holder, int label) {
    Shape shape = label == 0 ? null : Shape.of(holder);
    for (int field = 0; shape != null && field < shape.offsets.length; field++) {
      Object value = shape.referenceIn(holder, field);
      if (value != null && !shape.finals[field] && ArrayLabels.lengthOf(value) > 0) {
        ArrayLabels.raiseAll(value, label);
      }
    }
    return label;
  }

  public static @Nullable Object declassified(@Nullable Object value, int label) {
    return Declassifier.copyOf(value);
  }

  /** For a new array from the shield API. */
  public static int shielded(Object array, int label) {
    return Ranges.raiseAll(array, label | Settings.shieldLabel);
  }

  private static int stateOf(@Nullable Object value, int depth) {
    if (value == null) {
      return 0;
    }
    int label = Reach.labelWithin(value);
    if (depth > 0 && ArrayLabels.lengthOf(value) < 0) {
      Shape shape = Shape.of(value);
      for (int field = 0; field < shape.offsets.length; field++) {
        label |= stateOf(shape.referenceIn(value, field), depth - 1);
      }
    }
    return label;
  }
}
