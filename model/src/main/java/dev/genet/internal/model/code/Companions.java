package dev.genet.internal.model.code;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Recognizes Kotlin's companion objects. The state of one is in private static fields of its outer
 * class, which has accessors for them. So the companion of an entry class is an entry class too: if
 * its code ran on the host, the enclave would have to offer those accessors.
 */
public final class Companions {
  private static final int SHOWN = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL;

  private Companions() {}

  /** The field that holds a class's companion, unless it has none that other classes can use. */
  public static @Nullable FieldInfo holderIn(ClassInfo outer) {
    return outer.fields().stream()
        .filter(field -> (field.node().access & SHOWN) == SHOWN)
        .filter(field -> field.node().desc.equals("L" + outer.name() + "$" + field.name() + ";"))
        .findFirst()
        .orElse(null);
  }

  /** That of a class which Kotlin's compiler wrote. */
  public static @Nullable ClassInfo of(ClassInfo outer, Program program) {
    FieldInfo holder = holderIn(outer);
    boolean isKotlin =
        outer.node().visibleAnnotations != null
            && outer.node().visibleAnnotations.stream()
                .anyMatch(annotation -> annotation.desc.equals("Lkotlin/Metadata;"));
    return holder != null && isKotlin ? program.find(holder.type().getInternalName()) : null;
  }

  public static boolean isCompanionOf(ClassInfo type, ClassInfo outer) {
    FieldInfo holder = type.name().startsWith(outer.name() + "$") ? holderIn(outer) : null;
    return holder != null && holder.type().getInternalName().equals(type.name());
  }
}
