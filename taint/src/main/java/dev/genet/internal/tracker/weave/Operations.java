package dev.genet.internal.tracker.weave;

import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** The instructions that touch only the stack, and need no code. */
final class Operations {
  /** In slots, from {@code i2l} to {@code dcmpg}. */
  private static final String CONVERSION_TAKES = "11122211122211142244";

  private static final String CONVERSION_GIVES = "21211212212111111111";

  private Operations() {}

  static void apply(AbstractInsnNode node, ShadowStack stack) {
    int opcode = node.getOpcode();
    // In each family of arithmetic, the odd opcodes are those of long and double.
    int size = 1 + opcode % 2;
    if (opcode >= Opcodes.ACONST_NULL && opcode <= Opcodes.LDC) {
      stack.push(Shadow.CLEAN, sizeOfConstant(node));
    } else if (opcode == Opcodes.NEW || opcode == Opcodes.JSR) {
      stack.push(Shadow.CLEAN, 1);
    } else if (opcode == Opcodes.POP || opcode == Opcodes.POP2 || opcode == Opcodes.MONITOREXIT) {
      stack.pop(opcode == Opcodes.POP2 ? 2 : 1);
    } else if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
      stack.duplicate(1 + (opcode - Opcodes.DUP) / 3, (opcode - Opcodes.DUP) % 3);
    } else if (opcode == Opcodes.SWAP) {
      stack.swap();
    } else if ((opcode >= Opcodes.IADD && opcode <= Opcodes.DREM)
        || (opcode >= Opcodes.IAND && opcode <= Opcodes.LXOR)) {
      stack.push(stack.pop(2 * size), size);
    } else if (opcode >= Opcodes.ISHL && opcode <= Opcodes.LUSHR) {
      stack.push(stack.pop(size + 1), size);
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.DCMPG) {
      stack.push(
          stack.pop(CONVERSION_TAKES.charAt(opcode - Opcodes.I2L) - '0'),
          CONVERSION_GIVES.charAt(opcode - Opcodes.I2L) - '0');
    } else if (opcode == Opcodes.ARRAYLENGTH || opcode == Opcodes.INSTANCEOF) {
      stack.push(stack.pop(1), 1);
    }
  }

  private static int sizeOfConstant(AbstractInsnNode node) {
    if (node instanceof LdcInsnNode load) {
      return load.cst instanceof ConstantDynamic dynamic
          ? Type.getType(dynamic.getDescriptor()).getSize()
          : load.cst instanceof Long || load.cst instanceof Double ? 2 : 1;
    }
    return switch (node.getOpcode()) {
      case Opcodes.LCONST_0, Opcodes.LCONST_1, Opcodes.DCONST_0, Opcodes.DCONST_1 -> 2;
      default -> 1;
    };
  }
}
