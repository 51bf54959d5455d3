package dev.genet.internal.model.code;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/**
 * An {@code invokedynamic} instruction. Only this class and its two subclasses know what the
 * arguments of a bootstrap method mean.
 */
public sealed class DynamicCall permits Lambda, Concatenation {
  final InvokeDynamicInsnNode instruction;

  DynamicCall(InvokeDynamicInsnNode instruction) {
    this.instruction = instruction;
  }

  /** Null for any other instruction. */
  public static @Nullable DynamicCall at(AbstractInsnNode instruction) {
    if (!(instruction instanceof InvokeDynamicInsnNode call)) {
      return null;
    } else if (Lambda.isMadeBy(call)) {
      return new Lambda(call);
    }
    return Concatenation.isMadeBy(call) ? new Concatenation(call) : new DynamicCall(call);
  }

  /** Of the operands and the result. A lambda's operands are what it captures. */
  public String descriptor() {
    return instruction.desc;
  }

  public int operandCount() {
    return Type.getArgumentCount(instruction.desc);
  }

  public Type result() {
    return Type.getReturnType(instruction.desc);
  }

  /** The bootstrap method, and then its arguments: all that linking the call resolves. */
  public List<Object> constants() {
    Object[] all = new Object[1 + instruction.bsmArgs.length];
    all[0] = instruction.bsm;
    System.arraycopy(instruction.bsmArgs, 0, all, 1, instruction.bsmArgs.length);
    return List.of(all);
  }

  /** The methods and fields that the bootstrap method is given. */
  public List<Handle> handles() {
    return Arrays.stream(instruction.bsmArgs)
        .filter(Handle.class::isInstance)
        .map(Handle.class::cast)
        .toList();
  }

  public boolean isLinkedByJdk() {
    return instruction.bsm.getOwner().startsWith("java/lang/");
  }

  /** Whether it hashes a record's components. */
  public boolean isHashCode() {
    return instruction.name.equals("hashCode");
  }
}
