package dev.genet.internal.tracker.weave;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** One call, with the labels of its arguments. The receiver counts as the first. */
final class Invocation {
  final Type[] types;
  final Shadow[] labels;
  final Type result;
  final boolean hasReceiver;
  private final Weaving at;

  /** Takes the arguments off the shadow stack. */
  Invocation(Weaving at, Type[] types, Type result, boolean hasReceiver) {
    this.at = at;
    this.types = types;
    this.result = result;
    this.hasReceiver = hasReceiver;
    labels = new Shadow[types.length];
    for (int i = types.length - 1; i >= 0; i--) {
      labels[i] = at.stack.pop(types[i].getSize());
    }
  }

  static Type[] argumentsOf(MethodInsnNode call) {
    return argumentsOf(call.getOpcode() == Opcodes.INVOKESTATIC, call.owner, call.desc);
  }

  static Type[] argumentsOf(boolean isStatic, String owner, String descriptor) {
    Type[] declared = Type.getArgumentTypes(descriptor);
    if (isStatic) {
      return declared;
    }
    Type[] all = new Type[declared.length + 1];
    all[0] = Type.getObjectType(owner);
    System.arraycopy(declared, 0, all, 1, declared.length);
    return all;
  }

  void weave(boolean dispatches) {
    boolean passed = passLabels(dispatches);
    if (result.getSize() > 0) {
      at.stack.pushComputed(at.after.take(), result.getSize());
    } else if (passed) {
      at.after.clearTransit();
    }
  }

  /** Returns whether there were any to pass. */
  boolean passLabels(boolean dispatches) {
    boolean any =
        at.rules.implicit && pack(dispatches ? at.control.with(labels[0]) : at.control, 0, false);
    for (int i = 0; i < labels.length; i++) {
      // Where callees know nothing of branches, their arguments tell them.
      any =
          pack(
              at.rules.implicit ? labels[i] : labels[i].with(at.control), at.rules.shiftOf(i), any);
    }
    if (any) {
      at.before.pass();
    }
    return any;
  }

  Shadow allLabels() {
    Shadow all = at.control;
    for (Shadow label : labels) {
      all = all.with(label);
    }
    return all;
  }

  private boolean pack(Shadow label, int shift, boolean afterOthers) {
    if (label.isClean()) {
      return afterOthers;
    }
    at.before.label(label).op(Opcodes.I2L);
    if (shift > 0) {
      at.before.constant(shift).op(Opcodes.LSHL);
    }
    if (afterOthers) {
      at.before.op(Opcodes.LOR);
    }
    return true;
  }
}
