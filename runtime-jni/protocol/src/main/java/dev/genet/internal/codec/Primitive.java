package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The primitive types, each as its raw bits, so that even a NaN's payload crosses. */
enum Primitive {
  BOOLEAN(boolean.class, Boolean.class, 1),
  BYTE(byte.class, Byte.class, 1),
  CHAR(char.class, Character.class, 2),
  SHORT(short.class, Short.class, 2),
  INT(int.class, Integer.class, 4),
  FLOAT(float.class, Float.class, 4),
  LONG(long.class, Long.class, 8),
  DOUBLE(double.class, Double.class, 8);

  private static final Primitive[] ALL = values();

  final Class<?> type;
  final Class<?> box;
  final int bytes;
  private final int shift;

  Primitive(Class<?> type, Class<?> box, int bytes) {
    this.type = type;
    this.box = box;
    this.bytes = bytes;
    shift = Integer.numberOfTrailingZeros(bytes);
  }

  static @Nullable Primitive of(Class<?> typeOrBox) {
    for (Primitive primitive : ALL) {
      if (primitive.type == typeOrBox || primitive.box == typeOrBox) {
        return primitive;
      }
    }
    return null;
  }

  static Primitive numbered(int number) {
    if (number >= ALL.length) {
      throw Refusal.malformed("an unknown primitive type");
    }
    return ALL[number];
  }

  void write(Object boxed, Message out) {
    out.putFixed(bitsOf(boxed), bytes);
  }

  Object read(Cursor in) {
    return fromBits(in.getFixed(bytes));
  }

  /** Reads a field of this type. The widest are read without a box. */
  long bitsOf(Field field, Object holder) throws IllegalAccessException {
    switch (this) {
      case INT:
        return field.getInt(holder);
      case LONG:
        return field.getLong(holder);
      case DOUBLE:
        return Double.doubleToRawLongBits(field.getDouble(holder));
      default:
        return bitsOf(field.get(holder));
    }
  }

  void set(Field field, Object holder, long bits) throws IllegalAccessException {
    switch (this) {
      case INT:
        field.setInt(holder, (int) bits);
        break;
      case LONG:
        field.setLong(holder, bits);
        break;
      case DOUBLE:
        field.setDouble(holder, Double.longBitsToDouble(bits));
        break;
      default:
        field.set(holder, fromBits(bits));
    }
  }

  private long bitsOf(Object boxed) {
    switch (this) {
      case BOOLEAN:
        return (Boolean) boxed ? 1 : 0;
      case CHAR:
        return (Character) boxed;
      case FLOAT:
        return Float.floatToRawIntBits((Float) boxed);
      case DOUBLE:
        return Double.doubleToRawLongBits((Double) boxed);
      default:
        return ((Number) boxed).longValue();
    }
  }

  Object fromBits(long bits) {
    switch (this) {
      case BOOLEAN:
        return bits != 0;
      case BYTE:
        return (byte) bits;
      case CHAR:
        return (char) bits;
      case SHORT:
        return (short) bits;
      case INT:
        return (int) bits;
      case FLOAT:
        return Float.intBitsToFloat((int) bits);
      case LONG:
        return bits;
      default:
        return Double.longBitsToDouble(bits);
    }
  }

  /** Writes the first elements of an array. */
  void writeAll(Object array, int length, Message out) {
    out.requireRoom((long) length * bytes);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, out.roomInPage() >> shift);
      if (count > 0) {
        pack(array, done, count, out.pageAt(out.size()), Message.offsetOf(out.size()));
        out.advance(count * bytes);
      } else {
        byte[] acrossPages = new byte[bytes];
        count = 1;
        pack(array, done, count, acrossPages, 0);
        out.putBytes(acrossPages, 0, bytes);
      }
    }
  }

  void readAll(Cursor in, Object array, int length) {
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, in.remainingInPage() >> shift);
      if (count > 0) {
        unpack(in.page(), in.offset(), count, array, done);
        in.skip(count * bytes);
      } else {
        byte[] acrossPages = new byte[bytes];
        count = 1;
        in.getBytes(acrossPages, 0, bytes);
        unpack(acrossPages, 0, count, array, done);
      }
    }
  }

  /** Copies array elements into a page. */
  void pack(Object array, int from, int count, byte[] page, int offset) {
    if (this == BYTE) {
      System.arraycopy(array, from, page, offset, count);
      return;
    }
    ByteBuffer out = ByteBuffer.wrap(page, offset, count * bytes).order(ByteOrder.LITTLE_ENDIAN);
    switch (this) {
      case BOOLEAN:
        for (int i = 0; i < count; i++) {
          page[offset + i] = (byte) (((boolean[]) array)[from + i] ? 1 : 0);
        }
        break;
      case CHAR:
        out.asCharBuffer().put((char[]) array, from, count);
        break;
      case SHORT:
        out.asShortBuffer().put((short[]) array, from, count);
        break;
      case INT:
        out.asIntBuffer().put((int[]) array, from, count);
        break;
      case FLOAT:
        out.asFloatBuffer().put((float[]) array, from, count);
        break;
      case LONG:
        out.asLongBuffer().put((long[]) array, from, count);
        break;
      default:
        out.asDoubleBuffer().put((double[]) array, from, count);
        break;
    }
  }

  /** Copies elements from a page into an array. */
  void unpack(byte[] page, int offset, int count, Object array, int to) {
    if (this == BYTE) {
      System.arraycopy(page, offset, array, to, count);
      return;
    }
    ByteBuffer in = ByteBuffer.wrap(page, offset, count * bytes).order(ByteOrder.LITTLE_ENDIAN);
    switch (this) {
      case BOOLEAN:
        for (int i = 0; i < count; i++) {
          ((boolean[]) array)[to + i] = in.get() != 0;
        }
        break;
      case CHAR:
        in.asCharBuffer().get((char[]) array, to, count);
        break;
      case SHORT:
        in.asShortBuffer().get((short[]) array, to, count);
        break;
      case INT:
        in.asIntBuffer().get((int[]) array, to, count);
        break;
      case FLOAT:
        in.asFloatBuffer().get((float[]) array, to, count);
        break;
      case LONG:
        in.asLongBuffer().get((long[]) array, to, count);
        break;
      default:
        in.asDoubleBuffer().get((double[]) array, to, count);
        break;
    }
  }
}
