package dev.genet.internal.wire;

import java.util.Arrays;

/** The large arrays that stand for stretches of a {@link Message}, in the order of those. */
final class Loans {
  /** So that it has a whole page, and is worth frames of its own. */
  static final int LEAST_BYTES = 2 * Pages.BYTES;

  private int[] starts = new int[1];
  private byte[][] arrays = new byte[1][];
  private int count;

  void add(int start, byte[] array) {
    if (count == starts.length) {
      arrays = Arrays.copyOf(arrays, 2 * count);
      starts = Arrays.copyOf(starts, 2 * count);
    }
    starts[count] = start;
    arrays[count++] = array;
  }

  boolean endBefore(int position) {
    return count == 0 || starts[count - 1] + arrays[count - 1].length <= position;
  }

  /** Whether the last has all these bytes. */
  boolean haveAll(int start, int length) {
    return count > 0
        && starts[count - 1] <= start
        && arrays[count - 1].length - (start - starts[count - 1]) >= length;
  }

  /** That of the array which starts exactly there, or 0. */
  int lengthFrom(int position) {
    int index = indexAt(position);
    return index >= 0 && starts[index] == position ? arrays[index].length : 0;
  }

  int startAfter(int position) {
    int next = indexAt(position) + 1;
    return next < count ? starts[next] : Integer.MAX_VALUE;
  }

  byte[] arrayAt(int position) {
    return arrays[indexAt(position)];
  }

  int startAt(int position) {
    return starts[indexAt(position)];
  }

  /** Of the last that starts there or before, or -1. */
  private int indexAt(int position) {
    int found = Arrays.binarySearch(starts, 0, count, position);
    return found >= 0 ? found : ~found - 1;
  }
}
