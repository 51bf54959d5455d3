package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.program.Programs;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

class ConstantPropagationTest {
  private static final ClassInfo CASES =
      Programs.of(
              """
              class Cases {
                static native boolean off();
                static native boolean any();
                static native void left();
                static native void right();
                static boolean throughVariables() {
                  boolean flag = off();
                  boolean copy = any() ? flag : false;
                  if (copy) { left(); return true; }
                  right();
                  return false;
                }
                static void changesInALoop() {
                  for (boolean flag = off(); any(); flag = true) { if (flag) left(); else right(); }
                }
                static void stops() {
                  try { new Object(); left(); } catch (RuntimeException e) { right(); }
                }
              }
              """)
          .get("Cases");

  private static final ConstantPropagation.Premises PREMISES =
      new ConstantPropagation.Premises() {
        @Override
        public @Nullable Object resultOf(AbstractInsnNode instruction) {
          return instruction instanceof MethodInsnNode call && call.name.equals("off") ? 0 : null;
        }

        @Override
        public boolean stopsAt(AbstractInsnNode instruction) {
          return instruction.getOpcode() == Opcodes.NEW;
        }
      };

  @Test
  void aPremiseDecidesABranchThroughVariablesAndMerges() {
    ConstantPropagation solved = new ConstantPropagation(method("throughVariables"), PREMISES);

    assertThat(liveCalls("throughVariables")).containsExactly("off", "any", "right");
    assertThat(solved.untaken().cardinality()).isOne();
    assertThat(solved.operandOfAll(exit -> exit.getOpcode() == Opcodes.IRETURN)).isEqualTo(0);
  }

  @Test
  void aBranchOpensOnceALoopBringsAnotherValue() {
    assertThat(liveCalls("changesInALoop")).contains("left", "right");
    assertThat(new ConstantPropagation(method("changesInALoop"), PREMISES).untaken().isEmpty())
        .isTrue();
  }

  @Test
  void nothingRunsAfterAStopNotEvenItsHandler() {
    assertThat(liveCalls("stops")).isEmpty();
    assertThat(new ConstantPropagation(method("stops"), PREMISES).stops().cardinality()).isOne();
  }

  private static List<String> liveCalls(String name) {
    MethodInfo method = method(name);
    BitSet live = new ConstantPropagation(method, PREMISES).live();
    return method.instructions(MethodInsnNode.class).stream()
        .filter(call -> live.get(method.node().instructions.indexOf(call)))
        .map(call -> call.name)
        .toList();
  }

  private static MethodInfo method(String name) {
    return (MethodInfo) CASES.membersNamed(name).get(0);
  }
}
