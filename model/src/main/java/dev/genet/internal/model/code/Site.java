package dev.genet.internal.model.code;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** An instruction, and the method that it is in. */
public record Site(MethodInfo method, AbstractInsnNode instruction) {

  /** The method that a call runs, or that a lambda will. Null for any other instruction. */
  public static @Nullable Handle targetOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return new Handle(Opcodes.H_INVOKEVIRTUAL, call.owner, call.name, call.desc, call.itf);
    }
    return DynamicCall.at(instruction) instanceof Lambda lambda ? lambda.body() : null;
  }

  /** Where operand {@code index} of this call comes from. A receiver counts as the first. */
  public List<AbstractInsnNode> argument(int index) {
    int count =
        instruction instanceof MethodInsnNode call
            ? Type.getArgumentCount(call.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1)
            : Objects.requireNonNull(DynamicCall.at(instruction)).operandCount();
    return operand(count - 1 - index);
  }

  /** Where the operand that is {@code depth} values below the top of the stack comes from. */
  public List<AbstractInsnNode> operand(int depth) {
    return method.origins().of(instruction, depth);
  }

  /** How far below the top of the stack the object is that it calls, accesses, tests or locks. */
  public int subject() {
    if (instruction instanceof MethodInsnNode call) {
      return Type.getArgumentCount(call.desc);
    }
    return instruction.getOpcode() == Opcodes.PUTFIELD ? 1 : 0;
  }

  public Site at(AbstractInsnNode other) {
    return new Site(method, other);
  }

  @Override
  public String toString() {
    String file = method.owner().node().sourceFile;
    for (AbstractInsnNode at = instruction; at != null && file != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode line) {
        return method + " (" + file + ":" + line.line + ")";
      }
    }
    return method.toString();
  }
}
