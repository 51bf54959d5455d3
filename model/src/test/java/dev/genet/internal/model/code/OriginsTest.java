package dev.genet.internal.model.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.kit.program.Programs;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

class OriginsTest {
  @Test
  void theyAreThoseThatAsmFindsInTheJdksOwnCode() throws AnalyzerException {
    Program jdk = Program.ofEnclave(Programs.JDK, Programs.RUNTIME, new ClassesInMemory(Map.of()));
    List<MethodInfo> methods =
        Programs.JDK
            .classNames()
            .filter(name -> name.matches("java/(io|math|util/regex)/[^/]*"))
            .flatMap(name -> jdk.get(name).methods().stream())
            .toList();

    assertThat(methods.size()).isGreaterThan(2_000);
    for (MethodInfo method : methods) {
      InsnList code = method.node().instructions;
      Frame<SourceValue>[] frames =
          new Analyzer<>(new Reference()).analyze(method.owner().name(), method.node());
      for (int at = 0; at < frames.length; at++) {
        for (int depth = 0;
            code.get(at).getOpcode() >= 0 && depth < frames[at].getStackSize();
            depth++) {
          Set<AbstractInsnNode> expected =
              frames[at].getStack(frames[at].getStackSize() - 1 - depth).insns;
          if (!comparable(method.origins().of(code.get(at), depth)).equals(comparable(expected))) {
            throw new AssertionError(method + " differs at " + at + ", depth " + depth);
          }
        }
      }
    }
  }

  @Test
  void aValueSurvivesASubroutine() {
    MethodInfo method =
        assemble(
            code -> {
              Label subroutine = new Label();
              code.visitLdcInsn(1L);
              code.visitVarInsn(Opcodes.LSTORE, 0);
              code.visitJumpInsn(Opcodes.JSR, subroutine);
              code.visitVarInsn(Opcodes.LLOAD, 0);
              code.visitInsn(Opcodes.POP2);
              code.visitLdcInsn("kept");
              code.visitVarInsn(Opcodes.ASTORE, 0);
              code.visitJumpInsn(Opcodes.JSR, subroutine);
              code.visitInsn(Opcodes.ACONST_NULL);
              code.visitVarInsn(Opcodes.ASTORE, 1);
              code.visitVarInsn(Opcodes.ALOAD, 0);
              code.visitInsn(Opcodes.ARETURN);
              code.visitLabel(subroutine);
              code.visitVarInsn(Opcodes.ASTORE, 2);
              code.visitVarInsn(Opcodes.RET, 2);
            });

    assertThat(method.returnedValues())
        .anyMatch(origin -> origin instanceof LdcInsnNode load && load.cst.equals("kept"));
  }

  @Test
  void codeThatNoJvmWouldRunIsBadInput() {
    for (int opcode : List.of(Opcodes.POP, Opcodes.NOP)) {
      assertThatThrownBy(assemble(code -> code.visitInsn(opcode))::origins)
          .isInstanceOf(BadInputException.class)
          .hasMessageContainingAll("has invalid bytecode", "Compile it again.");
    }
  }

  private static MethodInfo assemble(Consumer<MethodVisitor> body) {
    ClassWriter out = new ClassWriter(0);
    out.visit(Opcodes.V1_4, 0, "Old", null, "java/lang/Object", null);
    MethodVisitor code =
        out.visitMethod(Opcodes.ACC_STATIC, "run", "()Ljava/lang/Object;", null, null);
    body.accept(code);
    code.visitMaxs(2, 3);
    ClassPath classPath =
        ClassPath.of(List.of(new ClassesInMemory(Map.of("Old", out.toByteArray()))));
    return new Program(classPath, Programs.PLATFORM).get("Old").methods().iterator().next();
  }

  private static Set<Object> comparable(Collection<AbstractInsnNode> origins) {
    Set<Object> all = new HashSet<>();
    origins.forEach(
        origin -> all.add(origin instanceof Origins.Parameter given ? given.index : origin));
    return all;
  }

  /** ASM's own analysis, made to look through variables and casts. */
  private static final class Reference extends SourceInterpreter {
    private int parameters;

    Reference() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode block, Frame<SourceValue> frame, Type type) {
      return new SourceValue(1, block.handler);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new Origins.Parameter(parameters++));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction.getOpcode() == Opcodes.CHECKCAST
          ? value
          : super.unaryOperation(instruction, value);
    }
  }
}
