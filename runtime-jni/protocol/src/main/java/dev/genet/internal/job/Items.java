package dev.genet.internal.job;

import java.util.Arrays;

/** Byte strings one after the other, each behind its length. An {@link ItemReader} reads them. */
public final class Items {
  private byte[] bytes = new byte[64];
  private int size;

  public void add(Span item) {
    int needed = Math.addExact(size + 5, item.length);
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, needed));
    }
    int rest = item.length;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
    System.arraycopy(item.bytes, item.start, bytes, size, item.length);
    size += item.length;
  }

  /** The first {@link #size} of them count. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return size;
  }

  public boolean exceeds(int limit) {
    return size > limit;
  }

  public void clear() {
    size = 0;
  }
}
