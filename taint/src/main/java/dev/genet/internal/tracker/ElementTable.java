package dev.genet.internal.tracker;

import java.lang.ref.PhantomReference;
import org.jspecify.annotations.Nullable;

/** A label for each element of an array whose labels are more than one run. */
final class ElementTable extends PhantomReference<Object> {
  /** Beyond this, a flood stays until the whole array is overwritten, so that it takes no time. */
  private static final int LONGEST_FLOODED = 4096;

  final byte[] labels;

  /** The identity hash of its array, once that has this table. */
  int hash;

  /** What every element has besides its own label. */
  int floor;

  /** All labels that any element has had. */
  int ever;

  /** Its array gets locked, and must keep this table. */
  boolean pinned;

  boolean retired;
  @Nullable ElementTable nextPinned;
  private int changes;

  ElementTable(Object array, int length) {
    super(array, null);
    labels = new byte[length];
  }

  /** A run counts as written, so that the write that fills the array finds it uniform. */
  void startWith(int start, int end, int label) {
    for (int i = start; i < end; i++) {
      labels[i] = (byte) label;
    }
    ever = label;
    changes = end - start;
  }

  int read(int start, int end) {
    int label = floor;
    for (int i = start; i < end; i++) {
      label |= labels[i];
    }
    return label;
  }

  /** Returns whether the table is no longer needed, since all elements have {@code label}. */
  boolean write(int start, int end, int label) {
    for (int i = start; i < end; i++) {
      labels[i] = (byte) label;
    }
    ever |= label;
    if (end - start == labels.length) {
      floor = 0;
      ever = label;
      return true;
    }
    return isUniformAfter(end - start, label);
  }

  /** Like {@link #write}, for an element of an array that has others. */
  boolean writeOne(int index, int label) {
    labels[index] = (byte) label;
    ever |= label;
    return isUniformAfter(1, label);
  }

  /** Looks only as often as the writes pay for. Never at clean ones: that could lose a race. */
  private boolean isUniformAfter(int written, int label) {
    changes += written;
    if (changes < labels.length || label == 0) {
      return false;
    }
    changes = 0;
    return (floor & ~label) == 0 && areAll(0, labels.length, label);
  }

  boolean areAll(int start, int end, int label) {
    for (int i = start; i < end; i++) {
      if ((labels[i] | floor) != label) {
        return false;
      }
    }
    return true;
  }

  void raise(int start, int end, int label) {
    ever |= label;
    if (end - start == labels.length && labels.length > LONGEST_FLOODED) {
      floor |= label;
      return;
    }
    for (int i = start; i < end; i++) {
      labels[i] |= (byte) label;
    }
  }
}
