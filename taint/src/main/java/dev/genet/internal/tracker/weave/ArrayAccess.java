package dev.genet.internal.tracker.weave;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Weaves the instructions that make, read and write arrays. */
final class ArrayAccess {
  private static final Type OBJECT = Type.getObjectType("java/lang/Object");

  /** In the order of the opcodes. */
  private static final Type[] ELEMENTS = {
    Type.INT_TYPE,
    Type.LONG_TYPE,
    Type.FLOAT_TYPE,
    Type.DOUBLE_TYPE,
    OBJECT,
    Type.INT_TYPE,
    Type.INT_TYPE,
    Type.INT_TYPE
  };

  private ArrayAccess() {}

  /** The reference has the label of the length, which the JVM quotes if it is negative. */
  static void make(Weaving at, int dimensions) {
    Shadow length = at.stack.pop(dimensions);
    if (!length.isClean()) {
      at.before.pass(length);
      at.after
          .clearTransit()
          .op(Opcodes.DUP)
          .label(length)
          .call("Elements", "made", "(Ljava/lang/Object;I)V");
    }
    Shadow array = new Shadow(length.variables);
    array.fresh = true;
    at.stack.push(array, 1);
  }

  static void load(Weaving at, int opcode) {
    at.before
        .op(Opcodes.DUP2)
        .label(at.stack.pop(2))
        .call("Elements", "load", "(Ljava/lang/Object;II)I");
    at.stack.pushComputed(at.before, ELEMENTS[opcode - Opcodes.IALOAD].getSize());
  }

  static void store(Weaving at, int opcode) {
    Type element = ELEMENTS[opcode - Opcodes.IASTORE];
    Shadow value = at.stack.pop(element.getSize());
    Shadow index = at.stack.pop(1);
    Shadow array = at.stack.popItself();
    // Otherwise the tables that initializers fill would not fit in a method.
    if (array.fresh && value.isClean() && index.isClean()) {
      return;
    }
    array.fresh = false;
    at.before.store(element, at.variables.scratch).op(Opcodes.DUP2);
    if (element == OBJECT) {
      at.before.load(element, at.variables.scratch);
    }
    at.before.label(value.with(array).with(at.control)).label(index);
    if (element == OBJECT) {
      at.before.call("Elements", "storeReference", "(Ljava/lang/Object;ILjava/lang/Object;II)V");
    } else {
      at.before.call("Elements", "store", "(Ljava/lang/Object;III)V");
    }
    at.before.load(element, at.variables.scratch);
  }

  static void lock(Weaving at) {
    at.stack.pop(1);
    at.before.op(Opcodes.DUP).call("Elements", "beforeLock", "(Ljava/lang/Object;)V");
  }
}
