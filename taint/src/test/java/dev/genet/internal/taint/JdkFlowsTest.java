package dev.genet.internal.taint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.kit.program.Programs;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;

/** That each name matches something is checked by every build, when it surveys the JDK. */
class JdkFlowsTest {
  private static final Pattern FIELD_OF_RECEIVER = Pattern.compile("0\\.[\\w/$]+\\.(\\w+)\\.");

  private final JdkTarget target = Programs.JDK.target();
  private final JdkFlows flows = new JdkFlows(target);
  private final Program program = new Program(ClassPath.of(List.of()), Programs.PLATFORM);

  /** Steps run in the caller, which may be any class that can see the method. */
  @Test
  void everyStepResolvesAndReadsOnlyFieldsThatItsCallersCan() {
    Summaries summaries =
        new Summaries(target, flows, new StepNotation(new TrackerCode(target, Programs.RUNTIME)));
    List<String> names = Programs.JDK.classNames().toList();
    List<MethodInfo> methods =
        flows.ofJdk.stream()
            .map(JdkFlows.Flow::subject)
            .flatMap(
                subject ->
                    subject.itemsIn(program, names::stream).stream()
                        .map(Item::owner)
                        .distinct()
                        .flatMap(type -> type.methods().stream())
                        .filter(subject::matches))
            .toList();
    assertThat(methods)
        .hasSizeGreaterThan(300)
        .filteredOn(
            method -> FIELD_OF_RECEIVER.matcher(String.valueOf(summaries.textOf(method))).find())
        .isNotEmpty()
        .noneMatch(method -> method.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED));
  }

  @Test
  void firstStatementOfAGroupHolds() {
    MethodInfo clone =
        new Symbol("java/lang/Object", "clone", "()Ljava/lang/Object;").methodIn(program);
    assertThat(flows.says("native", clone)).isTrue();
    assertThat(flows.about(clone, Set.of("native", "around")))
        .map(JdkFlows.Flow::verb)
        .contains("around");
  }
}
