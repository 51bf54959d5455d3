package dev.genet.internal.model.code;

import org.objectweb.asm.Opcodes;

/** A class, method or field. Its {@code toString} is how reports name it. */
public sealed interface Item permits ClassInfo, MethodInfo, FieldInfo {
  ClassInfo owner();

  int access();

  default boolean has(int anyOfFlags) {
    return (access() & anyOfFlags) != 0;
  }

  default boolean isStatic() {
    return has(Opcodes.ACC_STATIC);
  }

  default boolean isAbstract() {
    return has(Opcodes.ACC_ABSTRACT);
  }
}
