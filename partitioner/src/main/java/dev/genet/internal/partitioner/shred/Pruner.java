package dev.genet.internal.partitioner.shred;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Passes on a class without the members and nested classes that are not kept. */
abstract class Pruner extends ClassVisitor {
  final ClassInfo type;
  private final Predicate<Item> keeps;
  private final Predicate<String> isPresent;

  Pruner(ClassVisitor out, ClassInfo type, Predicate<Item> keeps, Predicate<String> isPresent) {
    super(Opcodes.ASM9, out);
    this.type = type;
    this.keeps = keeps;
    this.isPresent = isPresent;
  }

  /** Returns where a kept method's code is to go, or null after writing other code in its place. */
  abstract @Nullable MethodVisitor write(MethodInfo method, MethodVisitor out);

  /** Without what would point at instructions that are removed. */
  static MethodNode copyOf(MethodInfo method) {
    MethodNode copy =
        new MethodNode(method.access(), method.name(), method.descriptor(), null, null);
    method.node().accept(copy);
    copy.localVariables = null;
    copy.visibleLocalVariableAnnotations = null;
    copy.invisibleLocalVariableAnnotations = null;
    return copy;
  }

  /**
   * Throws what a static method makes of the class or member that an {@code Include} would name, or
   * of an {@code Exclude} rule.
   */
  static InsnList trap(String owner, String method, String included) {
    InsnList trap = new InsnList();
    trap.add(new LdcInsnNode(included));
    trap.add(
        new MethodInsnNode(
            Opcodes.INVOKESTATIC, owner, method, "(Ljava/lang/String;)Ljava/lang/Error;", false));
    trap.add(new InsnNode(Opcodes.ATHROW));
    return trap;
  }

  @Override
  public void visitNestMember(String member) {
    if (isPresent.test(member)) {
      super.visitNestMember(member);
    }
  }

  @Override
  public void visitInnerClass(
      String name, @Nullable String outer, @Nullable String simple, int access) {
    if (isPresent.test(name)) {
      super.visitInnerClass(name, outer, simple, access);
    }
  }

  /** The JVM ignores these, and they may point into the old constant pool. */
  @Override
  public void visitAttribute(Attribute unknown) {}

  @Override
  public @Nullable AnnotationVisitor visitAnnotation(String descriptor, boolean visible) {
    return visible ? super.visitAnnotation(descriptor, true) : null;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      @Nullable Object value) {
    return keeps.test(Objects.requireNonNull(type.resolveField(name, descriptor)))
        ? super.visitField(access, name, descriptor, signature, value)
        : null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodInfo method = Objects.requireNonNull(type.declared(name + descriptor));
    // An initializer that just vanished would leave fields at zero without a word.
    return keeps.test(method) || method.isInitializer()
        ? write(method, super.visitMethod(access, name, descriptor, signature, exceptions))
        : null;
  }
}
