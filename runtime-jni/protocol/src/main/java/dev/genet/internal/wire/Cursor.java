package dev.genet.internal.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stretch of a {@link Message}. Reading past its end throws a {@link Refusal}, and no
 * length in it is believed beyond the bytes that are there.
 */
public final class Cursor {
  /** Below this, a loop compares sooner than a buffer does. */
  private static final int FEW_BYTES = 32;

  private final Message message;
  private int position;
  private int end;

  Cursor(Message message) {
    this.message = message;
  }

  public Cursor moveTo(int start, int newEnd) {
    position = start;
    end = newEnd;
    return this;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return end - position;
  }

  /** How many of the remaining bytes lie in {@link #page}, from {@link #offset} on. */
  public int remainingInPage() {
    return Math.min(remaining(), Pages.BYTES - offset());
  }

  /** Only while bytes remain. */
  public byte[] page() {
    return message.pageAt(position);
  }

  public int offset() {
    return Message.offsetOf(position);
  }

  public void skip(int bytes) {
    require(bytes);
    position += bytes;
  }

  public int getByte() {
    if (position >= end) {
      throw endsEarly();
    }
    int value = page()[offset()] & 0xff;
    position++;
    return value;
  }

  public boolean getBoolean() {
    return getByte() != 0;
  }

  /** Reads a value without extending its sign. */
  public long getFixed(int bytes) {
    if (bytes == Integer.BYTES) {
      return getInt() & 0xffffffffL;
    } else if (bytes == Long.BYTES) {
      return getLong();
    }
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) getByte() << (8 * i);
    }
    return value;
  }

  public int getInt() {
    if (remainingInPage() < Integer.BYTES) {
      return (int) (getFixed(2) | getFixed(2) << 16);
    }
    byte[] page = page();
    int at = offset();
    position += Integer.BYTES;
    return (page[at] & 0xff)
        | (page[at + 1] & 0xff) << 8
        | (page[at + 2] & 0xff) << 16
        | page[at + 3] << 24;
  }

  public long getLong() {
    return (getInt() & 0xffffffffL) | (long) getInt() << 32;
  }

  public int getCount() {
    int first = getByte();
    if (first < 0x80) {
      return first;
    }
    int second = getByte();
    int low = (first & 0x7f) | (second & 0x7f) << 7;
    return second < 0x80 ? low : getLargeCount(low);
  }

  /** Reads how many things follow, each of which takes at least one byte. */
  public int getLength() {
    int length = getCount();
    require(length);
    return length;
  }

  public void getBytes(byte[] target, int offset, int length) {
    require(length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, remainingInPage());
      System.arraycopy(
          message.arrayAt(position), message.indexAt(position), target, offset + done, count);
      position += count;
    }
  }

  /**
   * All that remains, if that was received as an array of its own. The message goes on reading from
   * that.
   */
  public byte @Nullable [] takeArray() {
    return message.borrowedAt(position, remaining());
  }

  public byte[] getBlob() {
    byte[] bytes = new byte[getLength()];
    getBytes(bytes, 0, bytes.length);
    return bytes;
  }

  @SuppressWarnings("deprecation") // That constructor takes each byte as a char, with one copy.
  public @Nullable String getOptionalText() {
    int width = getByte();
    if (width == 0) {
      return null;
    }
    int length = getLength();
    if (width != 1 || length == 0 || length > remainingInPage()) {
      return getScatteredText(width, length);
    }
    String text = new String(page(), 0, offset(), length);
    position += length;
    return text;
  }

  public String getText() {
    String text = getOptionalText();
    if (text == null) {
      throw Refusal.malformed("a text is missing");
    }
    return text;
  }

  /** Reads how many texts follow, and those. */
  public String[] getTexts() {
    String[] texts = new String[getLength()];
    for (int i = 0; i < texts.length; i++) {
      texts[i] = getText();
    }
    return texts;
  }

  /** Whether both have the same bytes left. Leaves both positions undefined. */
  public boolean matches(Cursor other) {
    if (remaining() != other.remaining()) {
      return false;
    }
    while (other.remaining() > 0) {
      int count = other.remainingInPage();
      if (!goesOnWith(other.page(), other.offset(), count)) {
        return false;
      }
      other.position += count;
    }
    return true;
  }

  /** Whether these bytes come next. If so it moves past them. */
  public boolean goesOnWith(byte[] bytes, int offset, int length) {
    require(length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, remainingInPage());
      if (!areEqual(
          message.arrayAt(position), message.indexAt(position), bytes, offset + done, count)) {
        return false;
      }
      position += count;
    }
    return true;
  }

  private static boolean areEqual(byte[] some, int start, byte[] others, int from, int count) {
    if (count > FEW_BYTES) {
      return ByteBuffer.wrap(some, start, count).equals(ByteBuffer.wrap(others, from, count));
    }
    for (int i = 0; i < count; i++) {
      if (some[start + i] != others[from + i]) {
        return false;
      }
    }
    return true;
  }

  private int getLargeCount(int low) {
    long value = low;
    for (int shift = 14; shift < 35; shift += 7) {
      int part = getByte();
      value |= (long) (part & 0x7f) << shift;
      if (part < 0x80 && value <= Integer.MAX_VALUE) {
        return (int) value;
      }
    }
    throw Refusal.malformed("a count is out of range");
  }

  @SuppressWarnings("deprecation")
  private String getScatteredText(int width, int length) {
    if (width == 1) {
      byte[] bytes = new byte[length];
      getBytes(bytes, 0, length);
      return new String(bytes, 0, 0, length);
    }
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = (char) getFixed(2);
    }
    return new String(chars);
  }

  private void require(int bytes) {
    if (bytes < 0 || bytes > end - position) {
      throw endsEarly();
    }
  }

  private static Refusal endsEarly() {
    return Refusal.malformed("it ends too early");
  }
}
