package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;

/**
 * Which instructions of a method make each operand, looking through variables. A caught exception
 * comes from its handler's label.
 */
public final class Origins {
  private final InsnList instructions;
  private final OperandStacks solved;
  private final Parameter[] parameters;

  /** Stands for a parameter as an origin. A receiver has index 0. */
  public static final class Parameter extends InsnNode {
    public final int index;

    Parameter(int index) {
      super(Opcodes.NOP);
      this.index = index;
    }
  }

  Origins(MethodInfo method) {
    instructions = method.node().instructions;
    solved = new OperandStacks(method);
    parameters = new Parameter[1 + Type.getArgumentCount(method.descriptor())];
    Arrays.setAll(parameters, Parameter::new);
  }

  public Parameter parameter(int index) {
    return parameters[index];
  }

  public boolean canRun(AbstractInsnNode instruction) {
    return solved.canRun(instructions.indexOf(instruction));
  }

  /**
   * Of the operand that is {@code depth} values below the top of the stack, looking through casts
   * too. In the order of the code, and empty for an instruction that never runs.
   */
  public List<AbstractInsnNode> of(AbstractInsnNode user, int depth) {
    Operand all = solved.operand(instructions.indexOf(user), depth);
    for (Operand before = Operand.UNSET; all != before; ) {
      before = all;
      for (int origin : before.origins) {
        all = isCast(origin) ? all.or(solved.operand(origin, 0)) : all;
      }
    }
    return instructionsOf(all, false);
  }

  /** As {@link #of}, but a cast is an origin itself. */
  public List<AbstractInsnNode> upToCasts(AbstractInsnNode user, int depth) {
    return instructionsOf(solved.operand(instructions.indexOf(user), depth), true);
  }

  private List<AbstractInsnNode> instructionsOf(Operand operand, boolean withCasts) {
    List<AbstractInsnNode> found = new ArrayList<>(operand.origins.length);
    for (int origin : operand.origins) {
      if (withCasts || !isCast(origin)) {
        found.add(origin < 0 ? parameters[-1 - origin] : instructions.get(origin));
      }
    }
    return found;
  }

  private boolean isCast(int origin) {
    return origin >= 0 && instructions.get(origin).getOpcode() == Opcodes.CHECKCAST;
  }
}
