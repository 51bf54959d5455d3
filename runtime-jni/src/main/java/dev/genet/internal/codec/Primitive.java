package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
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

  Primitive(Class<?> type, Class<?> box, int bytes) {
    this.type = type;
    this.box = box;
    this.bytes = bytes;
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

  /** Copies array elements to the start of a chunk. */
  void pack(Object array, int from, int count, byte[] chunk) {
    ByteBuffer out = ByteBuffer.wrap(chunk).order(ByteOrder.LITTLE_ENDIAN);
    switch (this) {
      case BOOLEAN:
        for (int i = 0; i < count; i++) {
          chunk[i] = (byte) (((boolean[]) array)[from + i] ? 1 : 0);
        }
        break;
      case BYTE:
        out.put((byte[]) array, from, count);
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
      case DOUBLE:
        out.asDoubleBuffer().put((double[]) array, from, count);
        break;
    }
  }

  /** Copies elements from a chunk, starting at its element {@code skip}, into an array. */
  void unpack(byte[] chunk, int skip, int count, Object array, int to) {
    ByteBuffer in =
        ByteBuffer.wrap(chunk, skip * bytes, count * bytes).order(ByteOrder.LITTLE_ENDIAN);
    switch (this) {
      case BOOLEAN:
        for (int i = 0; i < count; i++) {
          ((boolean[]) array)[to + i] = in.get() != 0;
        }
        break;
      case BYTE:
        in.get((byte[]) array, to, count);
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
      case DOUBLE:
        in.asDoubleBuffer().get((double[]) array, to, count);
        break;
    }
  }
}
