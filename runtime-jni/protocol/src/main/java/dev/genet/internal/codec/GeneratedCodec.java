package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of what the build generates for one class that crosses; docs/formats.md gives the
 * code. A subclass overrides the steps that its class has, and has no state. The caller has checked
 * the object's class, and that {@code page} has all primitive fields from {@code at} on.
 */
public class GeneratedCodec {
  /** Follows the name of the class that crosses. */
  public static final String SUFFIX = "$GenetCodec";

  protected GeneratedCodec() {}

  /** Of all but an enum. */
  protected FieldTable table() {
    throw ClassCodecs.changed("a class");
  }

  protected void writePrimitives(byte[] page, int at, Object value) {}

  protected void writeReferences(NodeWriter out, Object value) {}

  /**
   * Sets the fields that {@link #skips} does not rule out. Their references are the node's last.
   */
  protected void read(
      byte[] page, int at, Node in, Object target, boolean @Nullable [] unchanged) {}

  /** Of a record: calls its canonical constructor. */
  protected Object construct(byte[] page, int at, Node in) {
    throw ClassCodecs.changed("a record");
  }

  /** Of a record: gives {@code requireKept} each argument of its constructor, with the field. */
  protected void compare(byte[] page, int at, Node in, Object record) {}

  /** Of an enum. */
  protected Object[] constants() {
    throw ClassCodecs.changed("an enum");
  }

  protected static boolean skips(boolean @Nullable [] unchanged, int field) {
    return unchanged != null && unchanged[field];
  }

  protected final void requireKept(int field, int given, int kept) {
    refuseIf(given != kept, field);
  }

  protected final void requireKept(int field, long given, long kept) {
    refuseIf(given != kept, field);
  }

  protected final void requireKept(int field, float given, float kept) {
    refuseIf(Float.floatToIntBits(given) != Float.floatToIntBits(kept), field);
  }

  protected final void requireKept(int field, double given, double kept) {
    refuseIf(Double.doubleToLongBits(given) != Double.doubleToLongBits(kept), field);
  }

  protected final void requireKept(int field, Node in, int fromEnd, @Nullable Object kept) {
    Object given = in.fromEnd(fromEnd);
    if (given == kept) {
      return;
    }
    refuseIf(RecordCodec.isTransformed(given, kept), field);
    // The callee will change a defensive copy, so that is what must be compared afterwards.
    if (given != null && kept != null && given.getClass() == kept.getClass()) {
      in.adopt(in.references() - fromEnd, kept);
    }
  }

  private void refuseIf(boolean changed, int field) {
    if (changed) {
      FieldTable.Slot slot = table().fields.get(field);
      throw new Refusal(
          "the constructor of "
              + slot.owner.getName()
              + " changes "
              + slot.name
              + " again each time it runs. Move that step to a factory method [GEN626]");
    }
  }

  /** Takes the JVM's 0 or 1, since a branch would hide where a secret flows. */
  protected static void putBoolean(byte[] page, int at, int value) {
    putByte(page, at, value);
  }

  protected static void putByte(byte[] page, int at, int value) {
    page[at] = (byte) value;
  }

  protected static void putChar(byte[] page, int at, int value) {
    putShort(page, at, value);
  }

  protected static void putShort(byte[] page, int at, int value) {
    page[at] = (byte) value;
    page[at + 1] = (byte) (value >>> 8);
  }

  protected static void putInt(byte[] page, int at, int value) {
    putShort(page, at, value);
    putShort(page, at + 2, value >>> 16);
  }

  protected static void putFloat(byte[] page, int at, float value) {
    putInt(page, at, Float.floatToRawIntBits(value));
  }

  protected static void putLong(byte[] page, int at, long value) {
    putInt(page, at, (int) value);
    putInt(page, at + 4, (int) (value >>> 32));
  }

  protected static void putDouble(byte[] page, int at, double value) {
    putLong(page, at, Double.doubleToRawLongBits(value));
  }

  protected static boolean getBoolean(byte[] page, int at) {
    return page[at] != 0;
  }

  protected static byte getByte(byte[] page, int at) {
    return page[at];
  }

  protected static char getChar(byte[] page, int at) {
    return (char) getShort(page, at);
  }

  protected static short getShort(byte[] page, int at) {
    return (short) ((page[at] & 0xff) | page[at + 1] << 8);
  }

  protected static int getInt(byte[] page, int at) {
    return getChar(page, at) | getChar(page, at + 2) << 16;
  }

  protected static float getFloat(byte[] page, int at) {
    return Float.intBitsToFloat(getInt(page, at));
  }

  protected static long getLong(byte[] page, int at) {
    return (getInt(page, at) & 0xffffffffL) | (long) getInt(page, at + 4) << 32;
  }

  protected static double getDouble(byte[] page, int at) {
    return Double.longBitsToDouble(getLong(page, at));
  }
}
