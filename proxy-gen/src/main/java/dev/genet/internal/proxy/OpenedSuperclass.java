package dev.genet.internal.proxy;

import dev.genet.internal.host.Gate;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Forwarder;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.SerialVersion;
import dev.genet.internal.model.plan.HostSide;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Rewrites an entry class's superclass for the host. It keeps its code, for the host's own
 * instances, but lets a proxy override every method, and fails on a proxy's empty fields.
 */
final class OpenedSuperclass extends ClassVisitor {
  private static final int STACK_FOR_CHECK = 2;

  private final ClassInfo parent;

  private OpenedSuperclass(ClassVisitor out, ClassInfo parent) {
    super(Opcodes.ASM9, new SerialVersion(out, parent));
    this.parent = parent;
  }

  static byte[] of(Program classes, String name, HostSide host) {
    ClassInfo parent = classes.get(name);
    ClassWriter out = new ClassWriter(0);
    parent.node().accept(new OpenedSuperclass(out, parent));
    Proxies.addMarkerConstructor(out, parent, host, classes);
    return out.toByteArray();
  }

  @Override
  public MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor out =
        super.visitMethod(access & ~Opcodes.ACC_FINAL, name, descriptor, signature, exceptions);
    boolean forwarded =
        Forwarder.existsFor(Objects.requireNonNull(parent.declared(name + descriptor)));
    return new MethodVisitor(Opcodes.ASM9, out) {
      /** A container would call both it and its forwarder. */
      @Override
      public @Nullable AnnotationVisitor visitAnnotation(String type, boolean visible) {
        return forwarded && (access & Opcodes.ACC_PRIVATE) != 0
            ? null
            : super.visitAnnotation(type, visible);
      }

      @Override
      public void visitFieldInsn(int opcode, String owner, String field, String type) {
        // A constructor may store into an object that it cannot pass on yet.
        boolean checked =
            opcode == Opcodes.GETFIELD
                || (opcode == Opcodes.PUTFIELD && !name.equals(MethodInfo.CONSTRUCTOR));
        if (checked && parent.isSubtypeOf(owner)) {
          copyHolderToTop(out, opcode == Opcodes.GETFIELD ? 0 : Type.getType(type).getSize());
          out.visitMethodInsn(
              Opcodes.INVOKESTATIC,
              Type.getInternalName(Gate.class),
              "requireFields",
              "(Ljava/lang/Object;)V",
              false);
        }
        super.visitFieldInsn(opcode, owner, field, type);
      }

      @Override
      public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + STACK_FOR_CHECK, maxLocals);
      }
    };
  }

  private static void copyHolderToTop(MethodVisitor code, int slotsAbove) {
    List<Integer> shuffle =
        switch (slotsAbove) {
          case 0 -> List.of(Opcodes.DUP);
          case 1 -> List.of(Opcodes.DUP2, Opcodes.POP);
          default -> List.of(Opcodes.DUP2_X1, Opcodes.POP2, Opcodes.DUP_X2);
        };
    shuffle.forEach(code::visitInsn);
  }
}
