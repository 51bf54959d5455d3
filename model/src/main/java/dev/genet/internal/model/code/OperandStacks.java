package dev.genet.internal.model.code;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.JdkModule;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * For each instruction of one method, the instructions that make its operands. All can run that the
 * JVM's verifier takes to.
 */
final class OperandStacks {
  private static final Operand[] EMPTY_STACK = {};

  private final InsnList instructions;
  private final Operand[][] stacks;
  private final BitSet live = new BitSet();

  OperandStacks(MethodInfo method) {
    instructions = method.node().instructions;
    stacks = new Operand[instructions.size()][];
    new Run(method).toFixedPoint();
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
    private final OperandInterpreter interpreter;
    private final MethodInfo method;
    private final ControlFlow flow;
    private final Map<Integer, Frame<Operand>> frames = new HashMap<>();
    private final BitSet pending = new BitSet();

    Run(MethodInfo method) {
      this.method = method;
      flow = new ControlFlow(method.node());
      interpreter = new OperandInterpreter(instructions);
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

        live.set(at);
        if (instruction.getOpcode() >= 0) {
          if (!handlersKnow) {
            enterHandlers(at, frame);
          }
          stacks[at] = stackOf(frame);
          frame.execute(instruction, interpreter);
          handlersKnow = true;
          // Nothing can throw between a store and the end of its range, but the verifier allows it.
          if (ControlFlow.writesVariable(instruction)) {
            enterHandlers(at, frame);
          }
          if (!branch(instruction, frame)) {
            return;
          }
        }
      } while (!flow.startsBlock(++at));
      merge(at, frame);
    }

    /** Follows an instruction's jumps, and returns whether the next one can run after it. */
    private boolean branch(AbstractInsnNode instruction, Frame<Operand> after)
        throws AnalyzerException {
      for (int target : flow.targetsOf(instruction)) {
        merge(target, after);
      }
      if (instruction.getOpcode() == Opcodes.RET) {
        for (int call : after.getLocal(((VarInsnNode) instruction).var).origins) {
          merge(call + 1, after);
        }
      }
      return ControlFlow.goesOn(instruction);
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
