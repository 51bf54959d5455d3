package dev.genet.internal.tracker.weave;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;

/** Instructions that run from first to last, unless one throws. */
final class Block {
  final int number;
  final List<AbstractInsnNode> instructions = new ArrayList<>();
  final List<Block> successors = new ArrayList<>(2);

  /** For a handler: where the code that it covers begins. */
  final List<Block> covered = new ArrayList<>(0);

  /** Of the stack at its start, in slots, or -1 while that is unknown. */
  int depth = -1;

  Block(int number) {
    this.number = number;
  }

  AbstractInsnNode last() {
    return instructions.get(instructions.size() - 1);
  }

  boolean isHandler() {
    return !covered.isEmpty();
  }

  /** Whether it is the handler that javac writes for {@code synchronized}. */
  boolean onlyUnlocks() {
    return instructions.size() == 5
        && instructions.get(2).getOpcode() == Opcodes.MONITOREXIT
        && last().getOpcode() == Opcodes.ATHROW;
  }

  boolean returns() {
    int opcode = last().getOpcode();
    return (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) || opcode == Opcodes.RET;
  }

  boolean branches() {
    return successors.size() > 1 && last().getOpcode() != Opcodes.JSR;
  }
}
