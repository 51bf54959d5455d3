package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Where the instructions of one method can lead, by their indexes. */
final class ControlFlow {
  private static final int[] NOWHERE = {};

  private final InsnList instructions;
  private final List<TryCatchBlockNode> handlers;
  private final BitSet blockStarts = new BitSet();

  ControlFlow(MethodNode method) {
    instructions = method.instructions;
    handlers = method.tryCatchBlocks;
    for (AbstractInsnNode at = instructions.getFirst(); at != null; at = at.getNext()) {
      for (int target : targetsOf(at)) {
        blockStarts.set(target);
      }
      if (at.getOpcode() == Opcodes.JSR) {
        blockStarts.set(instructions.indexOf(at) + 1);
      }
    }
    for (TryCatchBlockNode range : handlers) {
      blockStarts.set(instructions.indexOf(range.start));
      blockStarts.set(instructions.indexOf(range.handler));
    }
  }

  /** Whether paths may meet there, or a handler's range begins. */
  boolean startsBlock(int at) {
    return blockStarts.get(at);
  }

  /** Those of a jump or a switch. Where a subroutine returns to depends on a variable. */
  int[] targetsOf(AbstractInsnNode instruction) {
    if (instruction instanceof JumpInsnNode jump) {
      return new int[] {instructions.indexOf(jump.label)};
    } else if (instruction instanceof TableSwitchInsnNode table) {
      return indexesOf(table.dflt, table.labels);
    }
    return instruction instanceof LookupSwitchInsnNode lookup
        ? indexesOf(lookup.dflt, lookup.labels)
        : NOWHERE;
  }

  List<Integer> handlersOf(int at) {
    List<Integer> found = new ArrayList<>();
    for (TryCatchBlockNode range : handlers) {
      if (instructions.indexOf(range.start) <= at && at < instructions.indexOf(range.end)) {
        found.add(instructions.indexOf(range.handler));
      }
    }
    return found;
  }

  /** Whether the next instruction can run right after this one. */
  static boolean goesOn(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    // Between these are jsr, ret, the switches and the other returns.
    return (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN) && opcode != Opcodes.ATHROW;
  }

  static boolean writesVariable(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) || opcode == Opcodes.IINC;
  }

  private int[] indexesOf(LabelNode usual, List<LabelNode> others) {
    return Stream.concat(Stream.of(usual), others.stream())
        .mapToInt(instructions::indexOf)
        .toArray();
  }
}
