package dev.genet.kit.loopback;

import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/** Leads what a class asks of its process to {@link ProcessCalls}. */
final class Rebinder extends ClassVisitor {
  static final String TARGET = Type.getInternalName(ProcessCalls.class);

  private static final Set<String> OF_THE_PROCESS =
      Set.of(
          "java/lang/System.out",
          "java/lang/System.err",
          "java/lang/System.setOut",
          "java/lang/System.setErr",
          "java/lang/System.exit",
          "java/lang/System.load",
          "java/lang/System.getProperty",
          "java/lang/System.setProperty",
          "java/lang/System.clearProperty",
          "java/lang/ClassLoader.getSystemClassLoader");

  private boolean ofTheRuntime;

  private Rebinder(ClassVisitor next) {
    super(Opcodes.ASM9, next);
  }

  static byte[] rebind(byte[] classFile) {
    ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    new ClassReader(classFile).accept(new Rebinder(out), 0);
    return out.toByteArray();
  }

  @Override
  public void visit(
      int version, int access, String name, String signature, String parent, String[] interfaces) {
    ofTheRuntime = name.startsWith("dev/genet/internal/");
    super.visit(version, access, name, signature, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    if (ofTheRuntime && (access & Opcodes.ACC_NATIVE) != 0) {
      int inJava = access & ~Opcodes.ACC_NATIVE;
      GeneratorAdapter body =
          new GeneratorAdapter(
              super.visitMethod(inJava, name, descriptor, signature, exceptions),
              inJava,
              name,
              descriptor);
      body.loadArgs();
      body.visitMethodInsn(Opcodes.INVOKESTATIC, TARGET, name, descriptor, false);
      body.returnValue();
      body.endMethod();
      return null;
    }
    return new MethodVisitor(
        api, super.visitMethod(access, name, descriptor, signature, exceptions)) {
      @Override
      public void visitFieldInsn(int opcode, String owner, String field, String type) {
        super.visitFieldInsn(opcode, ownerOf(owner, field), field, type);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String method, String type, boolean ofInterface) {
        super.visitMethodInsn(opcode, ownerOf(owner, method), method, type, ofInterface);
      }
    };
  }

  private static String ownerOf(String owner, String member) {
    return OF_THE_PROCESS.contains(owner + '.' + member) ? TARGET : owner;
  }
}
