package dev.genet.internal.codec;

import java.util.Arrays;

/** A growing list of ints. */
final class Ints {
  static final int[] NONE = {};

  /** Up to here it grows fast, since copying costs more than the room does. */
  private static final int SHORT = 8192;

  int[] values = NONE;
  private int size;

  int size() {
    return size;
  }

  int get(int index) {
    return values[index];
  }

  void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size < SHORT ? Math.max(8, 4 * size) : size + size / 2);
    }
    values[size++] = value;
  }

  int removeLast() {
    return values[--size];
  }

  void truncate(int newSize) {
    size = newSize;
  }

  void clear() {
    size = 0;
    if (values.length > SHORT) {
      values = NONE;
    }
  }
}
