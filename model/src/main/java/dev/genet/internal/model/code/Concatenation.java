package dev.genet.internal.model.code;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** The joining of strings, as {@code StringConcatFactory} specifies it. */
public final class Concatenation extends DynamicCall {
  private static final char OPERAND = '\1';
  private static final char CONSTANT = '\2';

  Concatenation(InvokeDynamicInsnNode instruction) {
    super(instruction);
  }

  static boolean isMadeBy(InvokeDynamicInsnNode call) {
    return call.name.equals("makeConcatWithConstants")
        && call.bsmArgs.length > 0
        && call.bsmArgs[0] instanceof String;
  }

  /** The text before each operand, and then that after the last. Any may be empty. */
  public List<String> literals() {
    List<String> literals = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    int constant = 1;
    for (char next : ((String) instruction.bsmArgs[0]).toCharArray()) {
      if (next == OPERAND) {
        literals.add(text.toString());
        text.setLength(0);
      } else if (next == CONSTANT && constant < instruction.bsmArgs.length) {
        text.append(instruction.bsmArgs[constant++]);
      } else {
        text.append(next);
      }
    }
    literals.add(text.toString());
    return literals;
  }
}
