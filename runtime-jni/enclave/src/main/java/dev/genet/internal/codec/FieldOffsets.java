package dev.genet.internal.codec;

import dev.genet.internal.base.RawAccess;

/** In the enclave: where the fields of a class lie in its instances. */
public final class FieldOffsets extends FieldTable {
  private final long[] offsets;
  private final long[] inheritedOffsets;

  private FieldOffsets(String text, ClassLoader loader) throws ReflectiveOperationException {
    super(text, loader);
    offsets = new long[fields.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = offsetOf(fields.get(i));
    }
    inheritedOffsets = new long[inherited.size()];
    for (int i = 0; i < inheritedOffsets.length; i++) {
      inheritedOffsets[i] = offsetOf(inherited.get(i));
    }
  }

  /** Called by the static initializer of {@code codec}. */
  public static FieldOffsets of(Class<?> codec, String text) throws ReflectiveOperationException {
    return new FieldOffsets(text, codec.getClassLoader());
  }

  public long offset(int field) {
    return offsets[field];
  }

  /** What a reference is cast to before it is stored, since storing checks nothing. */
  public Class<?> type(int field) throws ClassNotFoundException {
    return fields.get(field).type();
  }

  /**
   * Only a subclass's own constructor may run that of the JDK's class on it. So the JDK's codec
   * makes a plain instance, whose fields move to one that no constructor has seen.
   */
  @Override
  Object adopt(Class<?> type, Object made) throws InstantiationException {
    if (made.getClass() == type) {
      return made;
    }
    Object heir = RawAccess.allocate(type);
    for (int i = 0; i < inheritedOffsets.length; i++) {
      // An exception may be made by the constructor of a further superclass.
      if (inherited.get(i).owner.isInstance(made)) {
        move(inherited.get(i), inheritedOffsets[i], made, heir);
      }
    }
    return heir;
  }

  @Override
  void fence() {
    RawAccess.fence();
  }

  private static void move(Slot field, long offset, Object from, Object to) {
    switch (field.width) {
      case 0:
        Object value = RawAccess.getReference(from, offset);
        RawAccess.putReference(to, offset, value == from ? to : value);
        break;
      case Byte.BYTES:
        RawAccess.putByte(to, offset, RawAccess.getByte(from, offset));
        break;
      case Short.BYTES:
        RawAccess.putShort(to, offset, RawAccess.getShort(from, offset));
        break;
      case Integer.BYTES:
        RawAccess.putInt(to, offset, RawAccess.getInt(from, offset));
        break;
      default:
        RawAccess.putLong(to, offset, RawAccess.getLong(from, offset));
    }
  }

  private static long offsetOf(Slot slot) throws ReflectiveOperationException {
    return slot.overloaded
        ? RawAccess.offsetOf(slot.reflect())
        : RawAccess.offsetOf(slot.owner, slot.name);
  }
}
