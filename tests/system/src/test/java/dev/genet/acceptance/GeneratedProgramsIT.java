package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.acceptance.GeneratedProgram.Means;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.commons.io.FileUtils;

/** The input profiles of {@link GeneratedProgram}s. */
class GeneratedProgramsIT {
  @Property(tries = 3, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void graphArrivesEqualAndIsRefusedWithOneClassSwapped(@ForAll long seed) throws IOException {
    GeneratedProgram program = new GeneratedProgram(seed, Means.PLAIN);
    App app = accepted(program);

    App.javac(app.classes, List.of(), program.changedHost());
    assertThat(app.partitioned().succeeded().lines())
        .hasSize(program.doors())
        .allMatch(
            line ->
                line.matches(
                    "dev.genet.InputRejectedException: The enclave refused the input of Vault#door\\d+:"
                        + " arg0\\S* is a Main\\$Stranger, but may only be .*"));
    FileUtils.deleteDirectory(app.folder.toFile());
  }

  @Property(tries = 2, seed = "2", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void graphThatPassedThroughTheJdkArrivesEqual(@ForAll long seed) throws IOException {
    FileUtils.deleteDirectory(
        accepted(new GeneratedProgram(seed, Means.THROUGH_THE_JDK)).folder.toFile());
  }

  @Property(tries = 2, seed = "3", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void graphThatReflectionBuiltArrivesEqual(@ForAll long seed) throws IOException {
    FileUtils.deleteDirectory(
        accepted(new GeneratedProgram(seed, Means.REFLECTION)).folder.toFile());
  }

  private static App accepted(GeneratedProgram program) throws IOException {
    Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "generated");
    App app = App.compile(folder, program.sources()).partition("Vault");
    assertThat(app.same().lines())
        .hasSize(program.doors())
        .noneMatch(line -> line.contains("Exception"));
    return app;
  }
}
