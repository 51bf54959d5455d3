package dev.genet.internal.partitioner.shred;

import dev.genet.internal.enclave.Shredded;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.SerialVersion;
import dev.genet.internal.partitioner.reach.Slice;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Writes a class with only what the enclave keeps of it. */
public final class Shredder extends ClassVisitor {
  private final Program program;
  private final Slice slice;
  private final ClassInfo type;

  private Shredder(ClassVisitor out, Program program, Slice slice, ClassInfo type) {
    super(Opcodes.ASM9, slice.usesSerialization() ? new SerialVersion(out, type) : out);
    this.program = program;
    this.slice = slice;
    this.type = type;
  }

  /** Returns class files by internal name. */
  public static SortedMap<String, byte[]> shred(Program program, Slice slice) {
    SortedMap<String, byte[]> classes = new TreeMap<>();
    for (ClassInfo type : slice.classes()) {
      // Not seeded with the old constant pool, which holds the strings of shredded code.
      ClassWriter out = new ClassWriter(0);
      type.node().accept(new Shredder(out, program, slice, type));
      classes.put(type.name(), out.toByteArray());
    }
    return classes;
  }

  @Override
  public void visitNestMember(String member) {
    if (isPresent(member)) {
      super.visitNestMember(member);
    }
  }

  @Override
  public void visitInnerClass(
      String name, @Nullable String outer, @Nullable String simple, int access) {
    if (isPresent(name)) {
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
    return slice.keeps(Objects.requireNonNull(type.resolveField(name, descriptor)))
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
    if (!slice.keeps(method) && !method.isInitializer()) {
      return null;
    }
    MethodVisitor out = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (slice.reached().contains(method) || method.has(Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) {
      return new LookupGuards(out, method.node().maxLocals);
    }
    writeTrap(method, out);
    return null;
  }

  private void writeTrap(MethodInfo method, MethodVisitor out) {
    MethodNode trap =
        new MethodNode(method.access(), method.name(), method.descriptor(), null, null);
    method.node().accept(trap);
    trap.instructions.clear();
    trap.tryCatchBlocks.clear();
    trap.localVariables = null;
    trap.visibleLocalVariableAnnotations = null;
    trap.invisibleLocalVariableAnnotations = null;
    trap.visitLdcInsn(
        method.isInitializer() || method.isConstructor() || !slice.instantiated().contains(type)
            ? type.toString()
            : type + "#" + method.name());
    trap.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(Shredded.class),
        "method",
        "(Ljava/lang/String;)Ljava/lang/Error;",
        false);
    trap.visitInsn(Opcodes.ATHROW);
    trap.maxStack = 1;
    trap.accept(out);
  }

  private boolean isPresent(String name) {
    return program.containerOf(name) == null || slice.classNames().contains(name);
  }
}
