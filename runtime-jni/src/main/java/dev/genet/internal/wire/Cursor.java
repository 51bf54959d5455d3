package dev.genet.internal.wire;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stretch of a {@link Message}. Reading past its end throws a {@link Refusal}, and no
 * length in it is believed beyond the bytes that are there.
 */
public final class Cursor {
  private final Message message;
  private int position;
  private int end;

  Cursor(Message message, int position, int end) {
    this.message = message;
    this.position = position;
    this.end = end;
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

  public void skip(int bytes) {
    require(bytes);
    position += bytes;
  }

  public int getByte() {
    require(1);
    return next();
  }

  public boolean getBoolean() {
    return getByte() != 0;
  }

  /** Reads a value without extending its sign. */
  public long getFixed(int bytes) {
    require(bytes);
    long value = 0;
    for (int i = 0; i < bytes; i++) {
      value |= (long) next() << (8 * i);
    }
    return value;
  }

  public int getInt() {
    return (int) getFixed(Integer.BYTES);
  }

  public long getLong() {
    return getFixed(Long.BYTES);
  }

  public int getCount() {
    long value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      int part = getByte();
      value |= (long) (part & 0x7f) << shift;
      if (part < 0x80 && value <= Integer.MAX_VALUE) {
        return (int) value;
      }
    }
    throw Refusal.malformed("a count is out of range");
  }

  /** Reads how many things follow, each of which takes at least one byte. */
  public int getLength() {
    int length = getCount();
    require(length);
    return length;
  }

  public void getBytes(byte[] target, int offset, int length) {
    require(length);
    for (int done = 0; done < length; ) {
      int start = position & Message.IN_PAGE;
      int count = Math.min(length - done, Message.PAGE - start);
      System.arraycopy(message.page(position), start, target, offset + done, count);
      position += count;
      done += count;
    }
  }

  public byte[] getBlob() {
    byte[] bytes = new byte[getLength()];
    getBytes(bytes, 0, bytes.length);
    return bytes;
  }

  public @Nullable String getOptionalText() {
    int width = getByte();
    if (width == 0) {
      return null;
    }
    if (width == 1) {
      return new String(getBlob(), StandardCharsets.ISO_8859_1);
    }
    char[] chars = new char[getLength()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) getFixed(2);
    }
    return new String(chars);
  }

  public String getText() {
    String text = getOptionalText();
    if (text == null) {
      throw Refusal.malformed("a text is missing");
    }
    return text;
  }

  /** Whether both have the same bytes left. Leaves both positions undefined. */
  public boolean matches(Cursor other) {
    if (remaining() != other.remaining()) {
      return false;
    }
    while (position < end) {
      if (next() != other.next()) {
        return false;
      }
    }
    return true;
  }

  private int next() {
    int value = message.page(position)[position & Message.IN_PAGE] & 0xff;
    position++;
    return value;
  }

  private void require(int bytes) {
    if (bytes < 0 || bytes > end - position) {
      throw Refusal.malformed("it ends too early");
    }
  }
}
