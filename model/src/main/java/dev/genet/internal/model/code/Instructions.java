package dev.genet.internal.model.code;

import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What some instructions hold. */
public final class Instructions {
  private Instructions() {}

  /** Their strings, also those that are parts of a concatenation. */
  public static Stream<String> textsIn(List<AbstractInsnNode> instructions) {
    return instructions.stream()
        .flatMap(
            instruction -> {
              if (DynamicCall.at(instruction) instanceof Concatenation joined) {
                return joined.literals().stream().filter(text -> !text.isEmpty());
              }
              return instruction instanceof LdcInsnNode load && load.cst instanceof String text
                  ? Stream.of(text)
                  : Stream.empty();
            });
  }

  /** The internal names of the class literals. */
  public static Stream<String> literalsIn(List<AbstractInsnNode> instructions) {
    return instructions.stream()
        .filter(
            instruction ->
                instruction instanceof LdcInsnNode load
                    && load.cst instanceof Type type
                    && type.getSort() == Type.OBJECT)
        .map(load -> ((Type) ((LdcInsnNode) load).cst).getInternalName());
  }

  public static Stream<MethodInsnNode> callsIn(List<AbstractInsnNode> instructions) {
    return instructions.stream()
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast);
  }
}
