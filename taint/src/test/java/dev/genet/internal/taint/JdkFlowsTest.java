package dev.genet.internal.taint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Opcodes;

/** A misspelt name in flows.txt would leave a flow untracked, and nothing else would notice. */
class JdkFlowsTest {
  @Test
  void everySubjectExistsAndEveryStepResolves() throws IOException {
    try (JdkImage jdk = new JdkImage(Path.of(System.getProperty("java.home")));
        Container runtime = ClassPath.openRuntime()) {
      Program program = Program.ofEnclave(jdk, runtime, new ClassesInMemory(Map.of()));
      List<String> names =
          Stream.concat(
                  jdk.classNames(),
                  runtime.files().stream()
                      .filter(file -> file.endsWith(".class"))
                      .map(FilenameUtils::removeExtension))
              .toList();
      JdkFlows flows = new JdkFlows(jdk.target());
      Summaries summaries =
          new Summaries(
              jdk.target(), flows, new StepNotation(new TrackerCode(jdk.target(), runtime)));

      assertThat(flows.all).hasSizeGreaterThan(300);
      Diagnostics diagnostics = new Diagnostics();
      for (JdkFlows.Flow flow : flows.all) {
        if (!flow.subject().owner().startsWith("dev/genet/internal/servlet/")) {
          flow.subject().reportIfUnmatched(program, names::stream, diagnostics);
        }
        flow.subject().itemsIn(program, names::stream).stream()
            .map(Item::owner)
            .distinct()
            .flatMap(type -> type.methods().stream())
            .filter(flow.subject()::matches)
            .forEach(method -> requireAccessibleFields(method, summaries.textOf(method)));
      }
      diagnostics.failIfAnyError();
    }
  }

  /** Steps run in the caller, which may be any class that can see the method. */
  private static void requireAccessibleFields(MethodInfo method, String steps) {
    Matcher operand = Pattern.compile("0\\.[\\w/$]+\\.(\\w+)\\.").matcher(String.valueOf(steps));
    while (operand.find()) {
      assertThat(method.has(Opcodes.ACC_PUBLIC) || method.has(Opcodes.ACC_PROTECTED))
          .as("applications can call %s, whose step reads the field %s", method, operand.group(1))
          .isFalse();
    }
  }
}
