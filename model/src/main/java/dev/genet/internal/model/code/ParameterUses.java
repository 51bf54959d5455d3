package dev.genet.internal.model.code;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What one method's own code does with a parameter.
 *
 * @param index a receiver has index 0
 */
public record ParameterUses(MethodInfo method, int index) {
  /** Where it is the receiver of a call. */
  public Stream<MethodInsnNode> calls() {
    return method.calls().stream()
        .filter(call -> call.getOpcode() != Opcodes.INVOKESTATIC)
        .filter(call -> isAmong(new Site(method, call).argument(0)));
  }

  /** Where it is stored, captured by a lambda, or passed as an argument. */
  public Stream<AbstractInsnNode> handovers() {
    return Arrays.stream(method.node().instructions.toArray())
        .filter(
            instruction ->
                IntStream.range(0, valuesHandedOverBy(instruction))
                    .anyMatch(depth -> isAmong(new Site(method, instruction).operand(depth))));
  }

  private static int valuesHandedOverBy(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc);
    }
    DynamicCall dynamic = DynamicCall.at(instruction);
    if (dynamic != null) {
      return dynamic.operandCount();
    }
    return switch (instruction.getOpcode()) {
      case Opcodes.PUTFIELD, Opcodes.PUTSTATIC, Opcodes.AASTORE -> 1;
      default -> 0;
    };
  }

  public boolean isAmong(List<AbstractInsnNode> origins) {
    return origins.stream()
        .anyMatch(origin -> origin instanceof Origins.Parameter given && given.index == index);
  }
}
