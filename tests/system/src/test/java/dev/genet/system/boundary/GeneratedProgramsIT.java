package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.plan.GeneratedProgram;
import dev.genet.kit.plan.GeneratedProgram.Means;
import dev.genet.kit.sharing.SharingProgram;
import dev.genet.kit.sharing.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A few generated programs in a real enclave. {@code GeneratedProgramsTest} has many. */
class GeneratedProgramsIT {
  @TempDir Path folder;

  @Test
  void graphArrivesEqualAndIsRefusedWithOneClassSwapped() throws IOException {
    GeneratedProgram program = GeneratedProgram.withEveryForm(1, Means.PLAIN);
    App app = accepted(program);

    App.javac(app.classes, List.of(), program.changedHost());
    assertThat(app.partitioned().succeeded().lines())
        .hasSize(program.doors())
        .allMatch(
            line ->
                line.matches(
                    "dev.genet.InputRejectedException: The enclave refused the input of Vault#door\\d+:"
                        + " arg0\\S* is a Main\\$Stranger, but may only be .*"));
  }

  @Slow
  @ParameterizedTest
  @EnumSource(names = {"THROUGH_THE_JDK", "REFLECTION"})
  void graphThatWasBuiltOutOfSightArrivesEqual(Means means) throws IOException {
    accepted(GeneratedProgram.withEveryForm(2, means));
  }

  /** {@code SharingProgramsTest} runs the first seed without a process. */
  @Slow
  @Test
  void sharedStateIsRightOrRefusedWithARemedyThatWorks() throws IOException {
    List<String> faults =
        User.faultsOf(
            new SharingProgram(2, EnumSet.allOf(SharingProgram.Group.class)), this::attempt);

    assertThat(String.join("\n", faults)).isEmpty();
  }

  private User.Attempt attempt(String source, List<String> rules) throws IOException {
    App app = App.compile(Files.createTempDirectory(folder, "attempt"), source);
    Outcome build = app.configure(rules.toArray(String[]::new)).tryPartition();
    if (build.status() != 0) {
      List<String> errors = build.err().lines().filter(line -> line.startsWith("error: ")).toList();
      assertThat(errors).as(build.err()).isNotEmpty();
      return new User.Attempt(errors, "", "");
    }
    return new User.Attempt(List.of(), app.plain().succeeded(), app.inEnclave().succeeded());
  }

  private App accepted(GeneratedProgram program) throws IOException {
    App app = App.compile(folder, program.sources()).partition("Vault");
    assertThat(app.same().lines())
        .hasSize(program.doors())
        .noneMatch(line -> line.contains("Exception"));
    return app;
  }
}
