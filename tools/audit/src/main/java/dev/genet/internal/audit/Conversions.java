package dev.genet.internal.audit;

import static org.apache.bcel.Const.INVOKESTATIC;

import dev.genet.internal.audit.Blueprint.Body;
import org.apache.bcel.generic.BasicType;
import org.apache.bcel.generic.InstructionConst;
import org.apache.bcel.generic.Type;

/** The instructions by which stubs and invokers carry a primitive in a {@code long}. */
final class Conversions {
  private Conversions() {}

  static boolean isPrimitive(Type type) {
    return type instanceof BasicType && !type.equals(Type.VOID);
  }

  static Body toBits(Body code, Type primitive) {
    return switch (primitive.getSignature()) {
      case "J" -> code;
      case "D" -> code.call(INVOKESTATIC, "java.lang.Double", "doubleToRawLongBits", "(D)J");
      case "F" ->
          code.call(INVOKESTATIC, "java.lang.Float", "floatToRawIntBits", "(F)I")
              .add(InstructionConst.I2L);
      default -> code.add(InstructionConst.I2L);
    };
  }

  /** The host chooses the bits, so each type is cut to its range. */
  static Body fromBits(Body code, Type primitive) {
    if (primitive.getSize() == 1) {
      code.add(InstructionConst.L2I);
    }
    return switch (primitive.getSignature()) {
      case "D" -> code.call(INVOKESTATIC, "java.lang.Double", "longBitsToDouble", "(J)D");
      case "F" -> code.call(INVOKESTATIC, "java.lang.Float", "intBitsToFloat", "(I)F");
      case "Z" -> code.push(1).add(InstructionConst.IAND);
      case "B" -> code.add(InstructionConst.I2B);
      case "C" -> code.add(InstructionConst.I2C);
      case "S" -> code.add(InstructionConst.I2S);
      default -> code;
    };
  }

  static Body narrow(Body code, Type reference) {
    return reference.equals(Type.OBJECT) ? code : code.cast(reference.getSignature());
  }
}
