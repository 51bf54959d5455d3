package dev.genet.internal.typecheck.heap;

import dev.genet.internal.model.code.Site;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/** An instruction in one activation. */
public record Point(Activation activation, AbstractInsnNode instruction) {
  public Site site() {
    return new Site(activation.method, instruction);
  }

  public int index() {
    return activation.method.node().instructions.indexOf(instruction);
  }

  /** The record's own would be linked at run time, and this is a key of many maps. */
  @Override
  public int hashCode() {
    return 31 * activation.hashCode() + instruction.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Point point
        && point.activation == activation
        && point.instruction == instruction;
  }
}
