package dev.genet.internal.partitioner.jdk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.taint.TrackerCode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The build passes over what a JDK lacks, so only this notices a misspelt name in shredding.txt.
 */
class JdkRulesTest {
  private static final Set<String> WITHOUT_CLASSES =
      Set.of(
          "plain",
          "define",
          "table",
          "name",
          "bundle",
          "file",
          "modes",
          "remake",
          "serialize",
          "deserialize");

  @Test
  void everyNameIsInTheJdk() throws IOException {
    try (JdkImage jdk = new JdkImage(Path.of(System.getProperty("java.home")));
        Container runtime = ClassPath.openRuntime();
        ClassPath empty = ClassPath.open(List.of(), folder -> false, new Diagnostics())) {
      Program program =
          new Program(empty, jdk, new TrackerCode(runtime))
              .linkedWith(new ClassesInMemory(Map.of()));
      List<NamePattern> names = JdkRules.readAll().stream().flatMap(JdkRulesTest::namesIn).toList();
      assertThat(names).hasSizeGreaterThan(500);
      Diagnostics diagnostics = new Diagnostics();
      names.forEach(name -> name.reportIfUnmatched(program, jdk::classNames, diagnostics));
      diagnostics.failIfAnyError();
    }
  }

  private static Stream<NamePattern> namesIn(Statement statement) {
    Stream<String> subjects =
        WITHOUT_CLASSES.contains(statement.verb())
            ? Stream.empty()
            : statement.subjects().stream().skip(statement.verb().equals("watch") ? 1 : 0);
    Stream<String> conditions =
        statement.conditions().stream()
            .map(condition -> condition.replaceFirst("^(app|enters|leaves|crosses):(?=\\w)", ""))
            .filter(name -> name.contains(".") && !name.contains(":"));
    return Stream.concat(subjects, conditions).flatMap(word -> statement.patternsOf(word).stream());
  }
}
