package dev.genet.internal.partitioner.typeflow;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** Says which ways a jump or a switch can go, given what its operands hold. */
final class Branches {
  private Branches() {}

  /** For {@code ifeq} to {@code ifle}, {@code ifnull} and {@code ifnonnull}. */
  static boolean canJump(int opcode, Value operand, boolean jumps) {
    if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
      return (operand instanceof Value.Null == (opcode == Opcodes.IFNULL)) == jumps;
    }
    Integer constant = constantOf(operand);
    return constant == null || holds(opcode - Opcodes.IFEQ, constant, 0) == jumps;
  }

  /** For {@code if_icmpeq} to {@code if_icmple}. */
  static boolean canJump(int opcode, Value left, Value right, boolean jumps) {
    Integer first = constantOf(left);
    Integer second = constantOf(right);
    return first == null
        || second == null
        || holds(opcode - Opcodes.IF_ICMPEQ, first, second) == jumps;
  }

  static List<LabelNode> targetsOf(AbstractInsnNode instruction, Value operand) {
    Integer key = constantOf(operand);
    if (instruction instanceof TableSwitchInsnNode table) {
      return targets(table.labels, table.dflt, key, any -> (long) any - table.min);
    }
    LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) instruction;
    return targets(lookup.labels, lookup.dflt, key, any -> lookup.keys.indexOf(any));
  }

  private static List<LabelNode> targets(
      List<LabelNode> cases, LabelNode usual, @Nullable Integer key, IntToLongFunction indexOf) {
    if (key == null) {
      return Stream.concat(cases.stream(), Stream.of(usual)).toList();
    }
    long index = indexOf.applyAsLong(key);
    return List.of(index >= 0 && index < cases.size() ? cases.get((int) index) : usual);
  }

  /** In the order that both families of opcodes have. */
  private static boolean holds(int comparison, int left, int right) {
    return switch (comparison) {
      case 0 -> left == right;
      case 1 -> left != right;
      case 2 -> left < right;
      case 3 -> left >= right;
      case 4 -> left > right;
      default -> left <= right;
    };
  }

  private static @Nullable Integer constantOf(Value value) {
    return value instanceof Value.Primitive primitive ? primitive.constant : null;
  }
}
