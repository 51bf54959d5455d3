package dev.genet.internal.model.code;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Gives each instruction's result an {@link Operand}. */
final class OperandInterpreter extends Interpreter<Operand> {
  private final BasicInterpreter types = new BasicInterpreter();
  private final InsnList instructions;

  private final @Nullable Operand[] results;

  OperandInterpreter(InsnList instructions) {
    super(Opcodes.ASM9);
    this.instructions = instructions;

    results = new Operand[instructions.size()];
  }

  @Override
  public Operand newValue(@Nullable Type type) {
    return Operand.UNSET;
  }

  @Override
  public Operand newOperation(AbstractInsnNode at) throws AnalyzerException {
    return resultOf(at, types.newOperation(at));
  }

  /** A variable's size is that of the load, since one slot may serve several types in turn. */
  @Override
  public Operand copyOperation(AbstractInsnNode at, Operand value) {
    int opcode = at.getOpcode();
    int size = opcode == Opcodes.LLOAD || opcode == Opcodes.DLOAD ? 2 : 1;
    return opcode > Opcodes.ALOAD || size == value.getSize()
        ? value
        : new Operand(size, value.origins);
  }

  @Override
  public Operand unaryOperation(AbstractInsnNode at, Operand value) throws AnalyzerException {
    return resultOf(at, types.unaryOperation(at, null));
  }

  @Override
  public Operand binaryOperation(AbstractInsnNode at, Operand first, Operand second)
      throws AnalyzerException {
    BasicValue type = types.binaryOperation(at, null, null);
    return type == null ? Operand.UNSET : new Operand(type.getSize(), instructions.indexOf(at));
  }

  @Override
  public Operand ternaryOperation(
      AbstractInsnNode at, Operand array, Operand index, Operand value) {
    return Operand.UNSET;
  }

  @Override
  public Operand naryOperation(AbstractInsnNode at, List<? extends Operand> values)
      throws AnalyzerException {
    Operand known = results[instructions.indexOf(at)];
    return known != null ? known : resultOf(at, types.naryOperation(at, null));
  }

  @Override
  public void returnOperation(AbstractInsnNode at, Operand value, @Nullable Operand expected) {}

  @Override
  public Operand merge(Operand old, Operand other) {
    return old.or(other);
  }

  private Operand resultOf(AbstractInsnNode at, @Nullable BasicValue type) {
    int index = instructions.indexOf(at);
    Operand result = results[index];
    if (result == null) {
      result = new Operand(type == null ? 1 : type.getSize(), index);
      results[index] = result;
    }
    return result;
  }
}
