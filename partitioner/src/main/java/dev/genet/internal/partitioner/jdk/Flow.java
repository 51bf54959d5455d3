package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.code.MethodInfo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * Finds the instructions of a method that can run, given the values that some instructions yield.
 */
final class Flow {
  /** Stands for the null reference among the known values, which are otherwise integers. */
  static final Object NULL = new Object();

  /** What is known before looking at a method. */
  interface Premises {
    /** Null if the result may be anything. */
    @Nullable Object resultOf(AbstractInsnNode instruction);

    /** Whether a trap takes the instruction's place. */
    default boolean stopsAt(AbstractInsnNode instruction) {
      return false;
    }
  }

  private final MethodNode method;
  private final Premises premises;
  private final Interpreter<BasicValue> interpreter = new Folder();
  private final List<@Nullable Frame<BasicValue>> frames;
  private final BitSet pending = new BitSet();
  private final BitSet stops = new BitSet();
  private final BitSet live = new BitSet();
  private final BitSet untaken = new BitSet();

  Flow(MethodInfo of, Premises premises) {
    method = of.node();
    this.premises = premises;
    frames = new ArrayList<>(Collections.nCopies(method.instructions.size(), null));
    try {
      merge(0, firstFrame(of));
      for (int at = 0; at >= 0; at = pending.nextSetBit(0)) {
        pending.clear(at);
        step(at);
      }
    } catch (AnalyzerException e) {
      throw new BadInputException(
          of, "has invalid bytecode (" + e.getMessage() + "). Name another JDK with --jdk.");
    }
    untaken.andNot(live);
  }

  Liveness liveness() {
    return new Liveness(live, untaken, stops);
  }

  /**
   * The one value that the live instructions which pass the test have on top of the stack, if any.
   */
  @Nullable Object operandOfAll(Predicate<AbstractInsnNode> test) {
    List<Optional<Object>> values =
        live.stream()
            .filter(at -> test.test(method.instructions.get(at)))
            .mapToObj(at -> Optional.ofNullable(operand(Objects.requireNonNull(frames.get(at)), 0)))
            .distinct()
            .toList();
    return values.size() == 1 ? values.get(0).orElse(null) : null;
  }

  private Frame<BasicValue> firstFrame(MethodInfo of) {
    Frame<BasicValue> frame = new Frame<>(method.maxLocals, method.maxStack);
    IntStream.range(0, method.maxLocals)
        .forEach(local -> frame.setLocal(local, BasicValue.UNINITIALIZED_VALUE));
    int local = 0;
    if (!of.isStatic()) {
      frame.setLocal(local++, BasicValue.REFERENCE_VALUE);
    }
    for (Type parameter : Type.getArgumentTypes(method.desc)) {
      frame.setLocal(local, interpreter.newValue(parameter));
      local += parameter.getSize();
    }
    return frame;
  }

  private void step(int at) throws AnalyzerException {
    AbstractInsnNode instruction = method.instructions.get(at);
    Frame<BasicValue> before = Objects.requireNonNull(frames.get(at));
    if (premises.stopsAt(instruction)) {
      untaken.set(at);
      stops.set(at);
      return;
    }
    live.set(at);
    int opcode = instruction.getOpcode();
    if (opcode < 0) {
      merge(at + 1, before);
      return;
    }
    enterHandlers(at, before);
    Frame<BasicValue> after = new Frame<>(before);
    after.execute(instruction, interpreter);
    if (instruction instanceof JumpInsnNode jump) {
      Boolean jumps = decide(opcode, before);
      follow(indexOf(jump.label), after, !Boolean.FALSE.equals(jumps));
      if (opcode != Opcodes.GOTO) {
        follow(at + 1, after, !Boolean.TRUE.equals(jumps));
      }
    } else if (instruction instanceof TableSwitchInsnNode table) {
      mergeAll(table.dflt, table.labels, after);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      mergeAll(lookup.dflt, lookup.labels, after);
    } else if (opcode != Opcodes.ATHROW && (opcode < Opcodes.IRETURN || opcode > Opcodes.RETURN)) {
      merge(at + 1, after);
    }
  }

  private void enterHandlers(int at, Frame<BasicValue> before) throws AnalyzerException {
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (indexOf(block.start) <= at && at < indexOf(block.end)) {
        Frame<BasicValue> caught = new Frame<>(before);
        caught.clearStack();
        caught.push(BasicValue.REFERENCE_VALUE);
        merge(indexOf(block.handler), caught);
      }
    }
  }

  /** Null if it may go either way. */
  private static @Nullable Boolean decide(int opcode, Frame<BasicValue> frame) {
    Object top = opcode == Opcodes.GOTO ? null : operand(frame, 0);
    if (top == null) {
      return null;
    }
    return switch (opcode) {
      case Opcodes.IFNULL -> true;
      case Opcodes.IFNONNULL -> false;
      case Opcodes.IFEQ -> top.equals(0);
      case Opcodes.IFNE -> !top.equals(0);
      default -> null;
    };
  }

  private static @Nullable Object operand(Frame<BasicValue> frame, int depth) {
    return frame.getStack(frame.getStackSize() - 1 - depth) instanceof Known known
        ? known.value
        : null;
  }

  private void follow(int target, Frame<BasicValue> frame, boolean taken) throws AnalyzerException {
    if (taken) {
      merge(target, frame);
    } else {
      untaken.set(target);
    }
  }

  private void mergeAll(LabelNode usual, List<LabelNode> others, Frame<BasicValue> frame)
      throws AnalyzerException {
    merge(indexOf(usual), frame);
    for (LabelNode label : others) {
      merge(indexOf(label), frame);
    }
  }

  private void merge(int target, Frame<BasicValue> frame) throws AnalyzerException {
    Frame<BasicValue> old = frames.get(target);
    if (old == null) {
      frames.set(target, new Frame<>(frame));
    }
    if (old == null || old.merge(frame, interpreter)) {
      pending.set(target);
    }
  }

  private int indexOf(LabelNode label) {
    return method.instructions.indexOf(label);
  }

  private static final class Known extends BasicValue {
    final Object value;

    Known(Object value) {
      // A type of its own, since values of one type count as equal.
      super(Type.getType(Known.class));
      this.value = value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Known known && value.equals(known.value);
    }

    @Override
    public int hashCode() {
      return value.hashCode();
    }
  }

  private final class Folder extends BasicInterpreter {
    Folder() {
      super(Opcodes.ASM9);
    }

    @Override
    public @Nullable BasicValue newOperation(AbstractInsnNode instruction)
        throws AnalyzerException {
      Object value =
          switch (instruction.getOpcode()) {
            case Opcodes.ACONST_NULL -> NULL;
            case Opcodes.ICONST_0 -> 0;
            case Opcodes.ICONST_1 -> 1;
            default -> premises.resultOf(instruction);
          };
      return refine(super.newOperation(instruction), value);
    }

    @Override
    public @Nullable BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue operand)
        throws AnalyzerException {
      return refine(super.unaryOperation(instruction, operand), premises.resultOf(instruction));
    }

    @Override
    public @Nullable BasicValue naryOperation(
        AbstractInsnNode instruction, List<? extends BasicValue> operands)
        throws AnalyzerException {
      return refine(super.naryOperation(instruction, operands), premises.resultOf(instruction));
    }

    @Override
    public BasicValue merge(BasicValue old, BasicValue other) {
      return old instanceof Known && old.equals(other)
          ? old
          : super.merge(plain(old), plain(other));
    }

    private BasicValue plain(BasicValue value) {
      return value instanceof Known known
          ? known.value == NULL ? BasicValue.REFERENCE_VALUE : BasicValue.INT_VALUE
          : value;
    }

    private static @Nullable BasicValue refine(@Nullable BasicValue plain, @Nullable Object value) {
      return plain == null || value == null ? plain : new Known(value);
    }
  }
}
