package dev.genet.internal.job;

import java.util.Arrays;

/**
 * Gathers a mapper's records by the bytes of their keys, so that a key is encrypted and sorted once
 * for many values. It gives the keys, and each one's values, in the order in which they came.
 */
public final class Groups {
  // The numbers of a group.
  private static final int HASH = 0;
  private static final int KEY_END = 1;
  private static final int FIRST_VALUE = 2;
  private static final int LAST_VALUE = 3;
  private static final int PER_GROUP = 4;

  // The numbers of a value.
  private static final int VALUE_END = 0;
  private static final int NEXT_VALUE = 1;
  private static final int PER_VALUE = 2;

  /** The place before the first group or value, whose end is 0. */
  private static final int NONE = 0;

  public final Span key = new Span();
  public final Span value = new Span();

  /** Secret, since others may have written the data. */
  private final long multiplier;

  private byte[] keyBytes = new byte[256];
  private byte[] valueBytes = new byte[256];
  private int[] slots = new int[64];
  private int[] groups = new int[64];
  private int[] values = new int[64];
  private int lastGroup;
  private int lastValue;
  private int currentGroup;
  private int comingValue;
  private long sumOfHashes;

  Groups(long seed) {
    multiplier = seed | 1;
  }

  public void add(Span newKey, Span newValue) {
    long hash = hashOf(newKey);
    sumOfHashes += hash;
    int place = append(newValue);
    int mask = slots.length - 1;
    int slot = (int) hash & mask;
    for (int group; (group = slots[slot]) != NONE; slot = (slot + 1) & mask) {
      int start = groups[group - PER_GROUP + KEY_END];
      if (groups[group + HASH] == (int) hash
          && newKey.equalsBytes(keyBytes, start, groups[group + KEY_END] - start)) {
        values[groups[group + LAST_VALUE] + NEXT_VALUE] = place;
        groups[group + LAST_VALUE] = place;
        return;
      }
    }
    slots[slot] = open((int) hash, newKey, place);
    if (2 * (lastGroup / PER_GROUP) > slots.length) {
      spread();
    }
  }

  /** Whether it holds more than that many bytes. Its arrays may take twice as many. */
  public boolean exceeds(long bytes) {
    return (long) Integer.BYTES * (lastGroup + lastGroup / 2 + lastValue)
            + groups[lastGroup + KEY_END]
            + values[lastValue + VALUE_END]
        > bytes;
  }

  /** Moves to the next record. After the last it is empty, and takes new ones. */
  public boolean next() {
    if (comingValue == NONE) {
      if (currentGroup == lastGroup) {
        clear();
        return false;
      }
      int start = groups[currentGroup + KEY_END];
      currentGroup += PER_GROUP;
      key.set(keyBytes, start, groups[currentGroup + KEY_END] - start);
      comingValue = groups[currentGroup + FIRST_VALUE];
    }
    int start = values[comingValue - PER_VALUE + VALUE_END];
    value.set(valueBytes, start, values[comingValue + VALUE_END] - start);
    comingValue = values[comingValue + NEXT_VALUE];
    return true;
  }

  /** Whether the next record has the key of this one. */
  public boolean keyGoesOn() {
    return comingValue != NONE;
  }

  public boolean isEmpty() {
    return lastGroup == NONE;
  }

  public void clear() {
    if (!isEmpty()) {
      Arrays.fill(slots, NONE);
    }
    lastGroup = NONE;
    lastValue = NONE;
    currentGroup = NONE;
    comingValue = NONE;
  }

  /** The same for each attempt that added the same keys, each as often. */
  long fingerprint() {
    return sumOfHashes;
  }

  private long hashOf(Span text) {
    long hash = multiplier;
    for (int i = text.start; i < text.start + text.length; i++) {
      hash = Long.rotateLeft((hash ^ (text.bytes[i] & 0xff)) * multiplier, 29);
    }
    hash *= 0x9e3779b97f4a7c15L;
    return hash ^ hash >>> 32;
  }

  private int append(Span newValue) {
    int start = values[lastValue + VALUE_END];
    valueBytes = appended(valueBytes, start, newValue);
    lastValue += PER_VALUE;
    if (lastValue == values.length) {
      values = Arrays.copyOf(values, 2 * lastValue);
    }
    values[lastValue + VALUE_END] = start + newValue.length;
    values[lastValue + NEXT_VALUE] = NONE;
    return lastValue;
  }

  private int open(int hash, Span newKey, int firstValue) {
    int start = groups[lastGroup + KEY_END];
    keyBytes = appended(keyBytes, start, newKey);
    lastGroup += PER_GROUP;
    if (lastGroup == groups.length) {
      groups = Arrays.copyOf(groups, 2 * lastGroup);
    }
    groups[lastGroup + HASH] = hash;
    groups[lastGroup + KEY_END] = start + newKey.length;
    groups[lastGroup + FIRST_VALUE] = firstValue;
    groups[lastGroup + LAST_VALUE] = firstValue;
    return lastGroup;
  }

  private void spread() {
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int group = PER_GROUP; group <= lastGroup; group += PER_GROUP) {
      int slot = groups[group + HASH] & mask;
      while (slots[slot] != NONE) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = group;
    }
  }

  private static byte[] appended(byte[] bytes, int size, Span more) {
    int needed = Math.addExact(size, more.length);
    byte[] target =
        needed <= bytes.length ? bytes : Arrays.copyOf(bytes, Math.max(2 * bytes.length, needed));
    System.arraycopy(more.bytes, more.start, target, size, more.length);
    return target;
  }
}
