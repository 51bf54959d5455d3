package dev.genet.internal.typecheck.codec;

import org.objectweb.asm.Type;

/**
 * A field that crosses.
 *
 * @param number its place among all
 * @param place for a primitive its offset in the node's data, and for a reference how far it is
 *     from the node's end, where the last is 1
 */
record Slot(int number, Type type, boolean isTransient, int place) {
  static final Type OBJECT = Type.getType(Object.class);

  /** In bytes, and 0 for a reference. */
  static int widthOf(Type type) {
    return switch (type.getSort()) {
      case Type.BOOLEAN, Type.BYTE -> Byte.BYTES;
      case Type.CHAR, Type.SHORT -> Short.BYTES;
      case Type.INT, Type.FLOAT -> Integer.BYTES;
      case Type.LONG, Type.DOUBLE -> Long.BYTES;
      default -> 0;
    };
  }

  boolean isPrimitive() {
    return widthOf(type) > 0;
  }

  Type erased() {
    return isPrimitive() ? type : OBJECT;
  }

  /** As the JVM's stack holds it. */
  Type widened() {
    return isPrimitive() && widthOf(type) < Integer.BYTES ? Type.INT_TYPE : erased();
  }

  /** What follows {@code get} and {@code put} in the names of methods. */
  String kind() {
    String name = isPrimitive() ? type.getClassName() : "reference";
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }
}
