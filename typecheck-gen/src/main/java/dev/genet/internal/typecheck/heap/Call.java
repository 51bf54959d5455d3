package dev.genet.internal.typecheck.heap;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A call that an instruction makes, or that the JDK makes on its behalf.
 *
 * @param operands a receiver is the first
 * @param side where the receiver lives, or else the caller
 * @param spawns whether it runs on another thread
 */
public record Call(
    Point at,
    MethodInsnNode target,
    List<Pointer> operands,
    Pointer result,
    Side side,
    boolean spawns) {
  public boolean hasReceiver() {
    return target.getOpcode() != Opcodes.INVOKESTATIC;
  }

  public List<Pointer> arguments() {
    return operands.subList(hasReceiver() ? 1 : 0, operands.size());
  }

  public Type typeOf(int operand) {
    int argument = operand - (hasReceiver() ? 1 : 0);
    return argument < 0
        ? Type.getObjectType(target.owner)
        : Type.getArgumentTypes(target.desc)[argument];
  }

  public Type resultType() {
    return Type.getReturnType(target.desc);
  }

  public Call on(Pointer receivers, Side theirSide) {
    List<Pointer> narrowed = new ArrayList<>(operands);
    narrowed.set(0, receivers);
    return new Call(at, target, narrowed, result, theirSide, spawns);
  }
}
