package dev.genet.internal.tracker.weave;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Instructions to insert. They never branch, so a method's frames only need more variables. */
final class Code {
  private static final String TRACKER = "dev/genet/internal/tracker/";

  final InsnList instructions = new InsnList();
  private final int thread;

  /** {@code thread} is the variable that holds the current one. */
  Code(int thread) {
    this.thread = thread;
  }

  static boolean isReference(Type type) {
    return type.getSort() >= Type.ARRAY;
  }

  Code add(AbstractInsnNode instruction) {
    instructions.add(instruction);
    return this;
  }

  Code op(int opcode) {
    return add(new InsnNode(opcode));
  }

  Code constant(int value) {
    if (value >= -1 && value <= 5) {
      return op(Opcodes.ICONST_0 + value);
    }
    return add(
        value == (byte) value ? new IntInsnNode(Opcodes.BIPUSH, value) : new LdcInsnNode(value));
  }

  Code load(Type type, int variable) {
    return add(new VarInsnNode(type.getOpcode(Opcodes.ILOAD), variable));
  }

  Code store(Type type, int variable) {
    return add(new VarInsnNode(type.getOpcode(Opcodes.ISTORE), variable));
  }

  Code cast(Type type) {
    return add(new TypeInsnNode(Opcodes.CHECKCAST, type.getInternalName()));
  }

  Code label(Shadow shadow) {
    if (shadow.isClean()) {
      return constant(0);
    }
    load(Type.INT_TYPE, shadow.variables[0]);
    for (int i = 1; i < shadow.variables.length; i++) {
      load(Type.INT_TYPE, shadow.variables[i]).op(Opcodes.IOR);
    }
    return this;
  }

  /** Adds to the label on top of the stack. */
  Code or(Shadow shadow) {
    return shadow.isClean() ? this : label(shadow).op(Opcodes.IOR);
  }

  Code storeLabel(int variable) {
    return store(Type.INT_TYPE, variable);
  }

  Code call(String trackerClass, String name, String descriptor) {
    return add(
        new MethodInsnNode(Opcodes.INVOKESTATIC, TRACKER + trackerClass, name, descriptor, false));
  }

  Code findThread() {
    return call("Calls", "thread", "()Ljava/lang/Thread;")
        .add(new VarInsnNode(Opcodes.ASTORE, thread));
  }

  Code enter() {
    return onThread("enter", "(Ljava/lang/Thread;)J");
  }

  /** Puts the word on top of the stack in transit. */
  Code pass() {
    return onThread("pass", "(JLjava/lang/Thread;)V");
  }

  Code pass(Shadow shadow) {
    return shadow.isClean() ? this : label(shadow).op(Opcodes.I2L).pass();
  }

  Code raise(Shadow shadow) {
    return shadow.isClean()
        ? this
        : label(shadow).op(Opcodes.I2L).onThread("raise", "(JLjava/lang/Thread;)V");
  }

  Code take() {
    return onThread("take", "(Ljava/lang/Thread;)I");
  }

  Code clearTransit() {
    return op(Opcodes.LCONST_0).pass();
  }

  private Code onThread(String name, String descriptor) {
    return add(new VarInsnNode(Opcodes.ALOAD, thread)).call("Calls", name, descriptor);
  }
}
