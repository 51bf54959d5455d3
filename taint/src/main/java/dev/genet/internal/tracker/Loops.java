package dev.genet.internal.tracker;

import org.jspecify.annotations.Nullable;

/** What woven code calls to choose the copy of a loop that computes no labels, and within that. */
public final class Loops {
  /** In place of the label of an array whose elements have several. No label has this bit. */
  public static final int MIXED = 64;

  private Loops() {}

  /** That of all its elements. */
  public static int labelOf(@Nullable Object array) {
    if (array == null || !Tracker.started) {
      return array == null ? MIXED : 0;
    }
    long mark = Marks.of(array);
    return Marks.isUniform(mark) ? Marks.labelOf(mark) : MIXED;
  }

  /** Takes the bits in which any label would differ after a round. */
  public static boolean isSteady(int changes) {
    return changes == 0;
  }

  /** The JVM's message will quote the index. The exception's constructor finds this label. */
  public static void blameIfOutside(int index, int length, int label) {
    if (index < 0 || index >= length) {
      Calls.pass(label, Calls.thread());
    }
  }
}
