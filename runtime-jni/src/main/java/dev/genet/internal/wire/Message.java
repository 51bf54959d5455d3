package dev.genet.internal.wire;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A message in private memory, written at its end and read through {@link Cursor}s. It is held in
 * pages, so that growing copies nothing and a large one needs no contiguous heap.
 */
public final class Message {
  static final int PAGE_BITS = 15;
  public static final int PAGE = 1 << PAGE_BITS;
  static final int IN_PAGE = PAGE - 1;
  private static final int SMALL = 64;
  private static final byte[] NO_BYTES = {};

  private final int limit;
  private byte[][] pages = {new byte[SMALL]};
  private int capacity = SMALL;
  private int size;

  /** Writing more than {@code limit} bytes throws a {@link Refusal}. */
  public Message(int limit) {
    this.limit = limit;
  }

  public int size() {
    return size;
  }

  public Cursor cursor() {
    return new Cursor(this, 0, size);
  }

  public byte[] toBytes() {
    byte[] bytes = new byte[size];
    cursor().getBytes(bytes, 0, size);
    return bytes;
  }

  /** The taint label of its size, and of its bytes from {@code start} on. */
  public int labelFrom(int start) {
    int label = Secrecy.labelOf(NO_BYTES, 0, size);
    for (int at = start; Secrecy.isOn() && at < size; at = (at | IN_PAGE) + 1) {
      label |= Secrecy.labelOf(page(at), at & IN_PAGE, size - at);
    }
    return label;
  }

  /** Throws if it holds a secret from {@code start} on. {@code what} begins the message. */
  public void requireClean(int start, String what) {
    Refusal.blockIfSecret(what, labelFrom(start));
  }

  public Message putByte(int value) {
    reserve(1);
    set(size++, value);
    return this;
  }

  public Message putBoolean(boolean value) {
    return putByte(value ? 1 : 0);
  }

  /** Writes the low bytes of a value, least significant first. */
  public Message putFixed(long value, int bytes) {
    reserve(bytes);
    for (int i = 0; i < bytes; i++) {
      set(size++, (int) (value >>> (8 * i)));
    }
    return this;
  }

  public Message putInt(int value) {
    return putFixed(value, Integer.BYTES);
  }

  public Message putLong(long value) {
    return putFixed(value, Long.BYTES);
  }

  /** Writes a number that is not negative, seven bits to the byte. */
  public Message putCount(int value) {
    int rest = value;
    for (; (rest & ~0x7f) != 0; rest >>>= 7) {
      putByte(rest | 0x80);
    }
    return putByte(rest);
  }

  public Message putBytes(byte[] source, int offset, int length) {
    reserve(length);
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, PAGE - (size & IN_PAGE));
      System.arraycopy(source, offset + done, page(size), size & IN_PAGE, count);
      size += count;
      done += count;
    }
    return this;
  }

  public Message putBlob(byte[] bytes) {
    return putCount(bytes.length).putBytes(bytes, 0, bytes.length);
  }

  /** Writes the chars themselves, since no charset keeps a lone surrogate. */
  public Message putText(@Nullable String text) {
    if (text == null) {
      return putByte(0);
    }
    int allBits = 0;
    for (int i = 0; i < text.length(); i++) {
      allBits |= text.charAt(i);
    }
    int width = allBits > 0xff ? 2 : 1;
    putByte(width).putCount(text.length());
    if (width == 1) {
      return putBytes(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    }
    for (int i = 0; i < text.length(); i++) {
      putFixed(text.charAt(i), 2);
    }
    return this;
  }

  public void overwriteInt(int position, int value) {
    for (int i = 0; i < Integer.BYTES; i++) {
      set(position + i, value >>> (8 * i));
    }
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  /** Refuses at once what would pass the limit, before any memory is spent on it. */
  public void requireRoom(long bytes) {
    if (bytes > limit - size) {
      throw Refusal.overByteLimit(limit);
    }
  }

  byte[] page(int position) {
    return pages[position >>> PAGE_BITS];
  }

  private void set(int position, int value) {
    page(position)[position & IN_PAGE] = (byte) value;
  }

  private void reserve(int bytes) {
    requireRoom(bytes);
    while (capacity - size < bytes) {
      grow();
    }
  }

  private void grow() {
    if (capacity < PAGE) {
      capacity = Math.min(PAGE, capacity * 8);
      pages[0] = Arrays.copyOf(pages[0], capacity);
      return;
    }
    int next = capacity >>> PAGE_BITS;
    if (next == pages.length) {
      pages = Arrays.copyOf(pages, 2 * next);
    }
    pages[next] = new byte[PAGE];
    capacity += PAGE;
  }
}
