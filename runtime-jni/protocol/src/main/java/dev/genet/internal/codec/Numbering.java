package dev.genet.internal.codec;

import java.util.Arrays;

/** The objects of a message, numbered in the order in which they are met. */
final class Numbering {
  /** So many are searched one by one: an object's first identity hash is a call into the JVM. */
  private static final int FEW = 8;

  /** Room for up to so many is kept from message to message. */
  private static final int KEPT = 2048;

  /** Kept, so that clearing needs no memory. */
  private final Object[] few = new Object[FEW];

  private Object[] objects = few;
  private int size;

  /** Its first {@link #mask} + 1 are an open hash table of one more than each number. */
  private int[] slots = Ints.NONE;

  private int mask;

  /** The size at which the table is too full. */
  private int room = FEW;

  /** Messages tend to be like the one before, so the first table is as large as its last. */
  private int lastRoom;

  int size() {
    return size;
  }

  Object get(int number) {
    return objects[number];
  }

  void copyTo(Object[] target) {
    System.arraycopy(objects, 0, target, 0, size);
  }

  /** -1 if it has none. */
  int find(Object object) {
    if (mask != 0) {
      return slots[slotOf(object)] - 1;
    }
    for (int number = 0; number < size; number++) {
      if (objects[number] == object) {
        return number;
      }
    }
    return -1;
  }

  /** Gives a new object the next number. */
  int numberOf(Object object) {
    if (size == room) {
      grow();
    }
    if (mask == 0) {
      for (int number = 0; number < size; number++) {
        if (objects[number] == object) {
          return number;
        }
      }
    } else {
      int slot = slotOf(object);
      if (slots[slot] != 0) {
        return slots[slot] - 1;
      }
      slots[slot] = size + 1;
    }
    objects[size] = object;
    return size++;
  }

  /** Uses up the next number, even if the object has an earlier one and keeps it. */
  void append(Object object) {
    int next = size;
    if (numberOf(object) != next) {
      objects[size++] = object;
    }
  }

  void clear() {
    if (objects.length > KEPT) {
      objects = few;
      slots = Ints.NONE;
    } else {
      Arrays.fill(objects, 0, size, null);
    }
    if (mask != 0) {
      lastRoom = Math.min(KEPT, 2 * Integer.highestOneBit(size));
    }
    size = 0;
    mask = 0;
    room = FEW;
  }

  private int slotOf(Object object) {
    int slot = System.identityHashCode(object) & mask;
    while (slots[slot] != 0 && objects[slots[slot] - 1] != object) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private void grow() {
    room = Math.max(lastRoom, room < KEPT / 2 ? 4 * room : 2 * room);
    if (objects.length < room) {
      objects = Arrays.copyOf(objects, room);
      Arrays.fill(few, null);
    }
    // Sparse while that is cheap, since each collision is a branch that the CPU gets wrong.
    mask = (room <= KEPT ? 4 : 2) * room - 1;
    if (slots.length <= mask) {
      slots = new int[mask + 1];
    } else {
      Arrays.fill(slots, 0, mask + 1, 0);
    }
    for (int number = size - 1; number >= 0; number--) {
      slots[slotOf(objects[number])] = number + 1;
    }
  }
}
