package dev.genet.internal.model.code;

import dev.genet.internal.model.BadInputException;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Which instructions of a method make each operand, looking through variables and casts. A caught
 * exception comes from its handler's label.
 */
public final class Origins {
  private final InsnList instructions;
  private final @Nullable Frame<SourceValue>[] frames;

  /** Stands for a parameter as an origin. A receiver has index 0. */
  public static final class Parameter extends InsnNode {
    public final int index;

    Parameter(int index) {
      super(Opcodes.NOP);
      this.index = index;
    }
  }

  /** Here a cast is an origin too. Unlike {@link MethodInfo#origins}, the result is not kept. */
  public static Origins stoppingAtCasts(MethodInfo method) {
    return new Origins(method, false);
  }

  Origins(MethodInfo method, boolean throughCasts) {
    instructions = method.node().instructions;
    try {
      frames =
          new Analyzer<>(new LookThrough(throughCasts))
              .analyze(method.owner().name(), method.node());
    } catch (AnalyzerException e) {
      throw new BadInputException(
          method, "has invalid bytecode (" + e.getMessage() + "). Compile it again.");
    }
  }

  public boolean canRun(AbstractInsnNode instruction) {
    return frames[instructions.indexOf(instruction)] != null;
  }

  /** In the order of the code. Empty for an instruction that never runs. */
  public List<AbstractInsnNode> of(AbstractInsnNode user, int depth) {
    Frame<SourceValue> frame = frames[instructions.indexOf(user)];
    if (frame == null) {
      return List.of();
    }
    return frame.getStack(frame.getStackSize() - 1 - depth).insns.stream()
        .sorted(
            Comparator.comparingInt(
                origin ->
                    origin instanceof Parameter p ? -1 - p.index : instructions.indexOf(origin)))
        .toList();
  }

  private static final class LookThrough extends SourceInterpreter {
    private final boolean throughCasts;
    private int parameters;

    LookThrough(boolean throughCasts) {
      super(Opcodes.ASM9);
      this.throughCasts = throughCasts;
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode block, Frame<SourceValue> frame, Type type) {
      return new SourceValue(1, block.handler);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new Parameter(parameters++));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return throughCasts && instruction.getOpcode() == Opcodes.CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }
}
