package dev.genet.internal.model.code;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;

/** Which instructions of one method can run right after which, by their indexes. */
public final class Successors {
  private final InsnList instructions;
  private final ControlFlow flow;
  private final int[][] known;

  public Successors(MethodInfo method) {
    instructions = method.node().instructions;
    flow = new ControlFlow(method.node());
    known = new int[instructions.size()][];
  }

  /** Where it leads if it does not throw. */
  public int[] of(int at) {
    if (known[at] == null) {
      AbstractInsnNode instruction = instructions.get(at);
      int[] targets = flow.targetsOf(instruction);
      boolean goesOn = ControlFlow.goesOn(instruction) || instruction.getOpcode() == Opcodes.JSR;
      if (goesOn && at + 1 < known.length) {
        targets = Arrays.copyOf(targets, targets.length + 1);
        targets[targets.length - 1] = at + 1;
      }
      known[at] = targets;
    }
    return known[at];
  }

  public List<Integer> handlersOf(int at) {
    return flow.handlersOf(at);
  }
}
