package dev.genet.internal.servlet.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The few kinds of value that pass between a servlet and its container: null, strings, boxes,
 * {@code byte[]}, {@code String[]} and {@link Row}s of these. No class is ever named on the wire.
 */
public final class Values {
  private static final int NULL = 0;
  private static final int TEXT = 1;
  private static final int BOOLEAN = 2;
  private static final int INT = 3;
  private static final int LONG = 4;
  private static final int DOUBLE = 5;
  private static final int FLOAT = 6;
  private static final int SHORT = 7;
  private static final int BYTE = 8;
  private static final int CHAR = 9;
  private static final int BYTES = 10;
  private static final int TEXTS = 11;
  private static final int ROW = 12;
  private static final int OTHER = -1;

  private static final int DEEPEST = 4;

  /** Far above any container's limits. It bounds what a message of empty elements can cost. */
  private static final int MOST_ELEMENTS = 1 << 20;

  private final Cursor in;
  private int elementsLeft = MOST_ELEMENTS;

  private Values(Cursor in) {
    this.in = in;
  }

  /** Whether this is null, a string or a box, so that a copy is as good as the original. */
  public static boolean isImmutable(@Nullable Object value) {
    int kind = kindOf(value);
    return kind >= NULL && kind <= CHAR;
  }

  public static Message write(Message out, @Nullable Object value) {
    int kind = kindOf(value);
    out.putByte(kind);
    if (value == null) {
      return out;
    }
    switch (kind) {
      case TEXT:
        return out.putText((String) value);
      case BOOLEAN:
        return out.putBoolean((Boolean) value);
      case INT:
      case SHORT:
      case BYTE:
        return out.putInt(((Number) value).intValue());
      case LONG:
        return out.putLong((Long) value);
      case DOUBLE:
        return out.putLong(Double.doubleToRawLongBits((Double) value));
      case FLOAT:
        return out.putInt(Float.floatToRawIntBits((Float) value));
      case CHAR:
        return out.putInt((Character) value);
      case BYTES:
        return out.putBlob((byte[]) value);
      case TEXTS:
        out.putCount(((String[]) value).length);
        for (String text : (String[]) value) {
          out.putText(text);
        }
        return out;
      case ROW:
        Row row = (Row) value;
        out.putCount(row.size());
        for (int i = 0; i < row.size(); i++) {
          write(out, row.get(i));
        }
        return out;
      default:
        throw new IllegalArgumentException(value.getClass().getName());
    }
  }

  public static Row readRow(Cursor in) {
    return Row.of(new Values(in).read(0)).row(0);
  }

  public static byte[] toBytes(Row row) {
    return write(newMessage(), row).toBytes();
  }

  public static Cursor cursorOf(byte[] bytes) {
    return newMessage().putBytes(bytes, 0, bytes.length).cursor();
  }

  public static Message newMessage() {
    return new Message(Integer.MAX_VALUE);
  }

  private @Nullable Object read(int depth) {
    switch (in.getByte()) {
      case NULL:
        return null;
      case TEXT:
        return in.getText();
      case BOOLEAN:
        return in.getBoolean();
      case INT:
        return in.getInt();
      case LONG:
        return in.getLong();
      case DOUBLE:
        return Double.longBitsToDouble(in.getLong());
      case FLOAT:
        return Float.intBitsToFloat(in.getInt());
      case SHORT:
        return (short) in.getInt();
      case BYTE:
        return (byte) in.getInt();
      case CHAR:
        return (char) in.getInt();
      case BYTES:
        return in.getBlob();
      case TEXTS:
        @Nullable String[] texts = new String[readLength(depth)];
        for (int i = 0; i < texts.length; i++) {
          texts[i] = in.getOptionalText();
        }
        return texts;
      case ROW:
        @Nullable Object[] cells = new Object[readLength(depth)];
        for (int i = 0; i < cells.length; i++) {
          cells[i] = read(depth + 1);
        }
        return new Row(cells);
      default:
        throw Refusal.malformed("a value is of no known kind");
    }
  }

  private int readLength(int depth) {
    int length = in.getLength();
    if (depth > DEEPEST || length > elementsLeft) {
      throw Refusal.malformed("it is nested too deeply, or has too many elements");
    }
    elementsLeft -= length;
    return length;
  }

  private static int kindOf(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof String) {
      return TEXT;
    } else if (value instanceof Row) {
      return ROW;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Integer) {
      return INT;
    } else if (value instanceof Long) {
      return LONG;
    } else if (value instanceof byte[]) {
      return BYTES;
    } else if (value instanceof String[]) {
      return TEXTS;
    } else if (value instanceof Double) {
      return DOUBLE;
    } else if (value instanceof Float) {
      return FLOAT;
    } else if (value instanceof Short) {
      return SHORT;
    } else if (value instanceof Byte) {
      return BYTE;
    }
    return value instanceof Character ? CHAR : OTHER;
  }
}
