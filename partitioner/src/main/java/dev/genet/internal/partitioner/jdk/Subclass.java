package dev.genet.internal.partitioner.jdk;

import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/**
 * Stands for all of the application's classes with instances that have these supertypes in the JDK.
 * Whatever the JDK calls on such an instance, it runs an inherited method or the application's.
 *
 * @param interfaces those that the superclass lacks
 * @param overridden the signatures of the JDK's methods that each of them overrides
 */
public record Subclass(
    String superclass, SortedSet<String> interfaces, SortedSet<String> overridden) {

  /** The root that would keep all that this does, and that needs no class to stand for it. */
  @Nullable Root impliedBy() {
    return interfaces.size() <= 1 && superclass.equals("java/lang/Object")
        ? Root.Kind.INSTANTIATE.named(interfaces.isEmpty() ? superclass : interfaces.first())
        : null;
  }

  /** For the analysis alone. */
  byte[] toClassFile(String name) {
    ClassWriter out = new ClassWriter(0);
    out.visit(
        Opcodes.V1_8,
        Opcodes.ACC_ABSTRACT,
        name,
        null,
        superclass,
        interfaces.toArray(String[]::new));
    for (String signature : overridden) {
      int descriptor = signature.indexOf('(');
      out.visitMethod(
          Opcodes.ACC_PUBLIC | Opcodes.ACC_ABSTRACT,
          signature.substring(0, descriptor),
          signature.substring(descriptor),
          null,
          null);
    }
    return out.toByteArray();
  }

  @Override
  public String toString() {
    return "subclass " + superclass + " with " + interfaces + " overriding " + overridden;
  }
}
