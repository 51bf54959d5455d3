package dev.genet.internal.wire;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A message in private memory, written at its end and read through {@link Cursor}s. It is held in
 * {@link Pages}, so that growing copies nothing and a large one needs no contiguous heap.
 */
public final class Message {
  private static final int SMALL = 64;
  private static final byte[] NO_BYTES = {};

  private final int limit;
  private byte[] @Nullable [] pages = {NO_BYTES};
  private int pageCount = 1;
  private int size;

  /** Where writing goes on, until the size is {@link #pageEnd}. */
  private byte[] page = NO_BYTES;

  private int pageEnd;

  /** The arrays whose whole pages are null in {@link #pages}, until someone needs those. */
  private @Nullable Loans loans;

  /** Writing more than {@code limit} bytes throws a {@link Refusal}. */
  public Message(int limit) {
    this.limit = limit;
  }

  public int size() {
    return size;
  }

  public Cursor cursor() {
    return new Cursor(this).moveTo(0, size);
  }

  public byte[] toBytes() {
    byte[] bytes = new byte[size];
    cursor().getBytes(bytes, 0, size);
    return bytes;
  }

  /** The taint label of its size, and of its bytes from {@code start} on. */
  public int labelFrom(int start) {
    int label = Secrecy.labelOf(NO_BYTES, 0, size);
    for (int at = start; Secrecy.isOn() && at < size; at = (at | Pages.OFFSET_MASK) + 1) {
      label |= Secrecy.labelOf(pageAt(at), at & Pages.OFFSET_MASK, size - at);
    }
    return label;
  }

  /** Throws if it holds a secret from {@code start} on. {@code what} begins the message. */
  public void requireClean(int start, String what) {
    Refusal.blockIfSecret(what, labelFrom(start));
  }

  public Message putByte(int value) {
    if (size == pageEnd) {
      turnPage();
    }
    page[size++ & Pages.OFFSET_MASK] = (byte) value;
    return this;
  }

  public Message putBoolean(boolean value) {
    return putByte(value ? 1 : 0);
  }

  /** Writes the low bytes of a value, least significant first. */
  public Message putFixed(long value, int bytes) {
    if (bytes == Integer.BYTES) {
      return putInt((int) value);
    } else if (bytes == Long.BYTES) {
      return putLong(value);
    }
    for (int i = 0; i < bytes; i++) {
      putByte((int) (value >>> (8 * i)));
    }
    return this;
  }

  public Message putInt(int value) {
    if (pageEnd - size < Integer.BYTES) {
      return putFixed(value, 2).putFixed(value >>> 16, 2);
    }
    setInt(page, size & Pages.OFFSET_MASK, value);
    size += Integer.BYTES;
    return this;
  }

  public Message putLong(long value) {
    return putInt((int) value).putInt((int) (value >>> 32));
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
    requireRoom(length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, roomInPage());
      System.arraycopy(source, offset + done, page, size & Pages.OFFSET_MASK, count);
      size += count;
    }
    return this;
  }

  /**
   * Like {@link #putBytes}, but a large array is read only when the message is. It must not change
   * before that, or before {@link #settle}.
   */
  public Message lend(byte[] array) {
    if (array.length < Loans.LEAST_BYTES || Secrecy.isOn()) {
      return putBytes(array, 0, array.length);
    }
    requireRoom(array.length);
    int start = size;
    loans().add(start, array);
    for (int done = 0; done < array.length; done = size - start) {
      int count = Math.min(array.length - done, roomInPage());
      if (pages[size >>> Pages.BITS] != null) {
        System.arraycopy(array, done, page, offsetOf(size), count);
      }
      size += count;
    }
    return this;
  }

  /**
   * Has the next bytes that are received go into an array of their own, for {@link
   * Cursor#takeArray}.
   */
  public void expectArray(int untrustedLength) {
    if (untrustedLength >= Loans.LEAST_BYTES
        && untrustedLength <= limit - size
        && loans().endBefore(size)) {
      try {
        loans().add(size, new byte[untrustedLength]);
      } catch (OutOfMemoryError notInOnePiece) {
        // Pages will do.
      }
    }
  }

  /** Copies what it has only borrowed. */
  public void settle() {
    for (int number = 0; loans != null && number < pageCount; number++) {
      byte[] unused = pageAt(number << Pages.BITS);
    }
    loans = null;
  }

  /** The length of the array that it has borrowed from that position on, or 0. */
  public int arrayLengthAt(int position) {
    return loans == null ? 0 : loans.lengthFrom(position);
  }

  /** How many bytes from there on lie together, and before the next borrowed array. */
  public int runAt(int position) {
    int end = Math.min(size, (position | Pages.OFFSET_MASK) + 1);
    return (loans == null ? end : Math.min(end, loans.startAfter(position))) - position;
  }

  /** The page or the borrowed array that has a position, at {@link #indexAt}. */
  public byte[] arrayAt(int position) {
    byte[] own = pages[position >>> Pages.BITS];
    return own != null ? own : loans().arrayAt(position);
  }

  public int indexAt(int position) {
    return pages[position >>> Pages.BITS] != null
        ? offsetOf(position)
        : position - loans().startAt(position);
  }

  /** The array of exactly these bytes, complete, or null if it has none. */
  byte @Nullable [] borrowedAt(int start, int length) {
    if (length == 0 || arrayLengthAt(start) != length) {
      return null;
    }
    byte[] array = loans().arrayAt(start);
    for (int at = start, count; at < start + length; at += count) {
      count = Math.min(start + length, (at | Pages.OFFSET_MASK) + 1) - at;
      if (arrayAt(at) != array) {
        System.arraycopy(arrayAt(at), offsetOf(at), array, at - start, count);
      }
    }
    return array;
  }

  public Message putBlob(byte[] bytes) {
    return putCount(bytes.length).putBytes(bytes, 0, bytes.length);
  }

  /** Writes the chars themselves, since no charset keeps a lone surrogate. */
  @SuppressWarnings("deprecation") // That getBytes keeps each char's low byte, and makes no copy.
  public Message putText(@Nullable String text) {
    if (text == null) {
      return putByte(0);
    }
    int length = text.length();
    int allBits = 0;
    for (int i = 0; i < length; i++) {
      allBits |= text.charAt(i);
    }
    if (allBits > 0xff) {
      return putWideText(text);
    }
    putByte(1).putCount(length).requireRoom(length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, roomInPage());
      text.getBytes(done, done + count, page, size & Pages.OFFSET_MASK);
      size += count;
    }
    return this;
  }

  public void overwriteInt(int position, int value) {
    if ((position & Pages.OFFSET_MASK) <= Pages.BYTES - Integer.BYTES) {
      setInt(pageAt(position), position & Pages.OFFSET_MASK, value);
      return;
    }
    for (int i = 0; i < Integer.BYTES; i++) {
      pageAt(position + i)[(position + i) & Pages.OFFSET_MASK] = (byte) (value >>> (8 * i));
    }
  }

  public void truncate(int newSize) {
    size = newSize;
    pageEnd = newSize;
  }

  /** Empties it for another use, and keeps only its first page. No cursor may read it after. */
  public Message clear() {
    if (pageCount > 1) {
      while (pageCount > 1) {
        byte[] own = pages[--pageCount];
        if (own != null) {
          Pages.giveBack(own);
        }
      }
      Arrays.fill(pages, 1, pages.length, NO_BYTES);
    }
    if (Secrecy.isOn()) {
      pages[0] = NO_BYTES;
    }
    loans = null;
    page = pageAt(0);
    size = 0;
    pageEnd = Math.min(limit, page.length);
    return this;
  }

  /** Refuses at once what would pass the limit, before any memory is spent on it. */
  public void requireRoom(long bytes) {
    if (bytes > limit - size) {
      throw Refusal.overByteLimit(limit);
    }
  }

  /**
   * How many bytes, at least one, may be written straight into {@link #arrayAt} its size, before a
   * call of {@link #advance}.
   */
  public int roomInPage() {
    if (size == pageEnd) {
      turnPage();
    }
    return pageEnd - size;
  }

  public void advance(int bytes) {
    size += bytes;
  }

  public byte[] pageAt(int position) {
    byte[] own = pages[position >>> Pages.BITS];
    return own != null ? own : copyPage(position & ~Pages.OFFSET_MASK);
  }

  public static int offsetOf(int position) {
    return position & Pages.OFFSET_MASK;
  }

  private Loans loans() {
    if (loans == null) {
      loans = new Loans();
    }
    return loans;
  }

  private byte[] copyPage(int start) {
    byte[] own = Pages.take(Pages.BYTES);
    System.arraycopy(arrayAt(start), indexAt(start), own, 0, Pages.BYTES);
    pages[start >>> Pages.BITS] = own;
    return own;
  }

  private Message putWideText(String text) {
    putByte(2).putCount(text.length());
    for (int i = 0; i < text.length(); i++) {
      putFixed(text.charAt(i), 2);
    }
    return this;
  }

  private static void setInt(byte[] page, int offset, int value) {
    page[offset] = (byte) value;
    page[offset + 1] = (byte) (value >>> 8);
    page[offset + 2] = (byte) (value >>> 16);
    page[offset + 3] = (byte) (value >>> 24);
  }

  private void turnPage() {
    requireRoom(1);
    int number = size >>> Pages.BITS;
    if (number == pageCount) {
      if (number == pages.length) {
        pages = Arrays.copyOf(pages, 2 * number);
      }
      if (loans != null && loans.haveAll(size, Pages.BYTES)) {
        pages[pageCount++] = null;
        page = NO_BYTES;
        pageEnd = size + Pages.BYTES;
        return;
      }
      pages[number] = Pages.take(Pages.BYTES);
      pageCount++;
    } else if (number == 0 && size == pageAt(0).length) {
      pages[0] = Arrays.copyOf(pageAt(0), Math.max(SMALL, 8 * size));
    }
    page = pageAt(size);
    pageEnd = (int) Math.min(limit, ((long) number << Pages.BITS) + page.length);
  }
}
