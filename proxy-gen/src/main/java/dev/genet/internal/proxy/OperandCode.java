package dev.genet.internal.proxy;

import dev.genet.internal.wire.Operands;
import java.util.Arrays;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes the code that moves operands to and from the arrays that an {@link Invoker} takes. */
final class OperandCode {
  static final Type BITS = Type.getType(long[].class);

  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type FLOAT = Type.getType(Float.class);
  private static final Type DOUBLE = Type.getType(Double.class);

  private final GeneratorAdapter code;

  OperandCode(GeneratorAdapter code) {
    this.code = code;
  }

  static boolean isPrimitive(Type type) {
    return type.getSort() != Type.VOID && type.getSort() < Type.ARRAY;
  }

  /** Pushes the method's primitive arguments as an array, and keeps that in a new variable too. */
  int pushBits() {
    Type[] parameters = code.getArgumentTypes();
    int count = (int) Arrays.stream(parameters).filter(OperandCode::isPrimitive).count();
    if (count == 0 && !isPrimitive(code.getReturnType())) {
      code.getStatic(Type.getType(Operands.class), "NO_BITS", BITS);
    } else {
      code.push(Math.max(1, count));
      code.newArray(Type.LONG_TYPE);
    }
    for (int i = 0, next = 0; i < parameters.length; i++) {
      if (isPrimitive(parameters[i])) {
        code.dup();
        code.push(next++);
        code.loadArg(i);
        widen(parameters[i]);
        code.arrayStore(Type.LONG_TYPE);
      }
    }
    int variable = code.newLocal(BITS);
    code.dup();
    code.storeLocal(variable);
    return variable;
  }

  /** Pushes its other arguments as an array, after {@code this} if that is one of them. */
  void pushReferences(boolean withReceiver) {
    Type[] parameters = code.getArgumentTypes();
    int first = withReceiver ? 1 : 0;
    code.push(first + parameters.length);
    code.newArray(OBJECT);
    for (int slot = 0; slot < first + parameters.length; slot++) {
      if (slot < first || !isPrimitive(parameters[slot - first])) {
        code.dup();
        code.push(slot);
        if (slot < first) {
          code.loadThis();
        } else {
          code.loadArg(slot - first);
        }
        code.arrayStore(OBJECT);
      }
    }
  }

  /** Ends the method with the result of a call, which is on the stack or else in the bits. */
  void returnResult(int bits) {
    Type result = code.getReturnType();
    if (result.getSort() >= Type.ARRAY) {
      code.checkCast(result);
    } else {
      code.pop();
    }
    if (isPrimitive(result)) {
      code.loadLocal(bits);
      code.push(0);
      code.arrayLoad(Type.LONG_TYPE);
      narrow(result);
    }
    code.returnValue();
  }

  void widen(Type primitive) {
    switch (primitive.getSort()) {
      case Type.LONG -> {}
      case Type.DOUBLE ->
          code.invokeStatic(DOUBLE, Method.getMethod("long doubleToRawLongBits(double)"));
      case Type.FLOAT -> {
        code.invokeStatic(FLOAT, Method.getMethod("int floatToRawIntBits(float)"));
        code.visitInsn(Opcodes.I2L);
      }
      default -> code.visitInsn(Opcodes.I2L);
    }
  }

  /** Whatever bits the other side sent, this gives a value of the type. */
  void narrow(Type primitive) {
    switch (primitive.getSort()) {
      case Type.DOUBLE ->
          code.invokeStatic(DOUBLE, Method.getMethod("double longBitsToDouble(long)"));
      case Type.FLOAT -> {
        code.visitInsn(Opcodes.L2I);
        code.invokeStatic(FLOAT, Method.getMethod("float intBitsToFloat(int)"));
      }
      case Type.BOOLEAN -> {
        code.visitInsn(Opcodes.L2I);
        code.push(1);
        code.visitInsn(Opcodes.IAND);
      }
      default -> code.cast(Type.LONG_TYPE, primitive);
    }
  }
}
