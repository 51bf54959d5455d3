package dev.genet.internal.model.code;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.JdkModule;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * Conditional constant propagation over one method. It finds the instructions that can run, and for
 * each of their operands the instructions that make it. What those yield is the parameter: {@link
 * Premises} decide branches as it goes, and without any it finds the method's {@link Origins}.
 */
public final class ConstantPropagation {
  /** Stands for the null reference among the known values, which are otherwise integers. */
  public static final Object NULL = new Object();

  /** What is known before looking at a method. */
  public interface Premises {
    /** Null if the result may be anything. It is asked once for each instruction that can run. */
    @Nullable Object resultOf(AbstractInsnNode instruction);

    /** Whether a trap takes the instruction's place. */
    default boolean stopsAt(AbstractInsnNode instruction) {
      return false;
    }
  }

  private static final Operand[] EMPTY_STACK = {};

  private final InsnList instructions;
  private final Operand[][] stacks;
  private final BitSet live = new BitSet();
  private final BitSet untaken = new BitSet();
  private final BitSet stops = new BitSet();
  private final @Nullable OperandInterpreter interpreter;

  /** The literals null, false and true are known too. */
  public ConstantPropagation(MethodInfo method, Premises premises) {
    this(method, premises, true);
  }

  /** Not even a literal decides a branch, so all can run that the JVM's verifier takes to. */
  static ConstantPropagation unconditional(MethodInfo method) {
    return new ConstantPropagation(method, instruction -> null, false);
  }

  private ConstantPropagation(MethodInfo method, Premises premises, boolean conditional) {
    instructions = method.node().instructions;
    stacks = new Operand[instructions.size()][];
    Run run = new Run(method, premises, conditional);
    interpreter = conditional ? run.interpreter : null;
    run.toFixedPoint();
    untaken.andNot(live);
  }

  /** By index, as the next two. */
  public BitSet live() {
    return (BitSet) live.clone();
  }

  /** Where live code leads into code that cannot run. */
  public BitSet untaken() {
    return (BitSet) untaken.clone();
  }

  /** Those of the {@link #untaken} at which the premises stop. */
  public BitSet stops() {
    return (BitSet) stops.clone();
  }

  /**
   * The one value that the live instructions which pass the test have on top of the stack, if any.
   */
  public @Nullable Object operandOfAll(Predicate<AbstractInsnNode> test) {
    Operand all = Operand.UNSET;
    for (int at = live.nextSetBit(0); at >= 0; at = live.nextSetBit(at + 1)) {
      if (test.test(instructions.get(at))) {
        all = all.or(operand(at, 0));
      }
    }
    return interpreter == null ? null : interpreter.constantOf(all);
  }

  boolean canRun(int at) {
    return live.get(at);
  }

  Operand operand(int at, int depth) {
    Operand[] stack = stacks[at];
    return stack == null ? Operand.UNSET : stack[stack.length - 1 - depth];
  }

  /** Keeps a whole frame only where paths meet. */
  private final class Run {
    final OperandInterpreter interpreter;
    private final MethodInfo method;
    private final Premises premises;
    private final boolean conditional;
    private final ControlFlow flow;
    private final Map<Integer, Frame<Operand>> frames = new HashMap<>();
    private final BitSet pending = new BitSet();

    Run(MethodInfo method, Premises premises, boolean conditional) {
      this.method = method;
      this.premises = premises;
      this.conditional = conditional;
      flow = new ControlFlow(method.node());
      interpreter = new OperandInterpreter(instructions, conditional ? this::resultOf : premises);
    }

    void toFixedPoint() {
      try {
        if (instructions.size() > 0) {
          merge(0, firstFrame());
        }
        for (int at = pending.nextSetBit(0); at >= 0; at = pending.nextSetBit(0)) {
          pending.clear(at);
          runFrom(at);
        }
      } catch (AnalyzerException | IndexOutOfBoundsException e) {
        String remedy =
            method.owner().container() instanceof JdkModule
                ? "Name another JDK with --jdk."
                : "Compile it again.";
        throw new BadInputException(
            method, "has invalid bytecode (" + e.getMessage() + "). " + remedy + " [GEN402]");
      }
    }

    private @Nullable Object resultOf(AbstractInsnNode instruction) {
      return switch (instruction.getOpcode()) {
        case Opcodes.ACONST_NULL -> NULL;
        case Opcodes.ICONST_0 -> 0;
        case Opcodes.ICONST_1 -> 1;
        default -> premises.resultOf(instruction);
      };
    }

    private Frame<Operand> firstFrame() {
      Frame<Operand> frame = new Frame<>(method.node().maxLocals, method.node().maxStack);
      for (int local = 0; local < frame.getLocals(); local++) {
        frame.setLocal(local, Operand.UNSET);
      }
      int local = 0;
      int origin = -1;
      if (!method.isStatic()) {
        frame.setLocal(local++, new Operand(1, origin--));
      }
      for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
        frame.setLocal(local, new Operand(parameter.getSize(), origin--));
        local += parameter.getSize();
      }
      return frame;
    }

    private void runFrom(int start) throws AnalyzerException {
      Frame<Operand> frame = new Frame<>(frames.get(start));
      boolean handlersKnow = false;
      int at = start;
      do {
        AbstractInsnNode instruction = instructions.get(at);
        if (premises.stopsAt(instruction)) {
          untaken.set(at);
          stops.set(at);
          return;
        }
        live.set(at);
        if (instruction.getOpcode() >= 0) {
          if (!handlersKnow) {
            enterHandlers(at, frame);
          }
          stacks[at] = stackOf(frame);
          frame.execute(instruction, interpreter);
          handlersKnow = !ControlFlow.writesVariable(instruction);
          // Nothing can throw between a store and the end of its range, but the verifier allows it.
          if (!handlersKnow && !conditional) {
            enterHandlers(at, frame);
            handlersKnow = true;
          }
          if (!branch(at, instruction, frame)) {
            return;
          }
        }
      } while (!flow.startsBlock(++at));
      merge(at, frame);
    }

    /** Follows an instruction's jumps, and returns whether the next one can run after it. */
    private boolean branch(int at, AbstractInsnNode instruction, Frame<Operand> after)
        throws AnalyzerException {
      Boolean jumps = decide(at, instruction.getOpcode());
      for (int target : flow.targetsOf(instruction)) {
        if (Boolean.FALSE.equals(jumps)) {
          untaken.set(target);
        } else {
          merge(target, after);
        }
      }
      if (Boolean.TRUE.equals(jumps)) {
        untaken.set(at + 1);
        return false;
      } else if (instruction.getOpcode() == Opcodes.RET) {
        for (int call : after.getLocal(((VarInsnNode) instruction).var).origins) {
          merge(call + 1, after);
        }
      }
      return ControlFlow.goesOn(instruction);
    }

    /** Whether a conditional jump is taken. Null if it may go either way, or is no such jump. */
    private @Nullable Boolean decide(int at, int opcode) {
      boolean onNull = opcode == Opcodes.IFNULL || opcode == Opcodes.IFEQ;
      if (!onNull && opcode != Opcodes.IFNONNULL && opcode != Opcodes.IFNE) {
        return null;
      }
      Object value = interpreter.constantOf(operand(at, 0));
      return value == null ? null : (value == NULL || value.equals(0)) == onNull;
    }

    private void enterHandlers(int at, Frame<Operand> frame) throws AnalyzerException {
      for (int handler : flow.handlersOf(at)) {
        Frame<Operand> caught = new Frame<>(frame);
        caught.clearStack();
        caught.push(new Operand(1, handler));
        merge(handler, caught);
      }
    }

    private void merge(int target, Frame<Operand> frame) throws AnalyzerException {
      Frame<Operand> old = frames.get(target);
      if (old == null) {
        frames.put(target, new Frame<>(frame));
      }
      if (old == null || old.merge(frame, interpreter)) {
        pending.set(target);
      }
    }

    private static Operand[] stackOf(Frame<Operand> frame) {
      Operand[] stack = frame.getStackSize() == 0 ? EMPTY_STACK : new Operand[frame.getStackSize()];
      for (int i = 0; i < stack.length; i++) {
        stack[i] = frame.getStack(i);
      }
      return stack;
    }
  }
}
