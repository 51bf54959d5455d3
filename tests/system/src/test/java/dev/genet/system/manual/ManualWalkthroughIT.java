package dev.genet.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each page as a reader would: saves its files, runs its commands, and compares what they
 * print. The README starts in an empty folder, and the others in what Getting started leaves.
 */
@Slow
class ManualWalkthroughIT {
  @TempDir static Path tools;
  @TempDir static Path started;

  @BeforeAll
  static void followGettingStarted() throws IOException {
    // bin/genet could start a second Maven in the middle of this one.
    Path genet =
        Files.writeString(
            tools.resolve("genet"),
            "#!/bin/sh\nexec java @\"$CHECKOUT/bin/jvm.options\" -jar \"$CHECKOUT/tools/cli/target/genet.jar\" \"$@\"\n");
    assertThat(genet.toFile().setExecutable(true)).isTrue();
    follow(ManualPage.gettingStarted(), started);
  }

  @Test
  void readmesExampleRunsInAnEnclave(@TempDir Path folder) throws IOException {
    follow(ManualPage.readme(), folder);
    assertThat(folder.resolve("out/enclave.jar")).exists();
  }

  static Stream<ManualPage> laterPages() {
    List<Path> first = List.of(ManualPage.readme().file(), ManualPage.gettingStarted().file());
    return ManualPage.all().stream()
        .filter(page -> !first.contains(page.file()))
        .filter(page -> page.blocks().stream().anyMatch(ManualPage.Block::isRun));
  }

  @ParameterizedTest
  @MethodSource("laterPages")
  void goesOnFromGettingStarted(ManualPage page, @TempDir Path folder) throws IOException {
    FileUtils.copyDirectory(started.toFile(), folder.toFile());
    follow(page, folder);
  }

  private static void follow(ManualPage page, Path folder) throws IOException {
    List<ManualPage.Block> blocks = page.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      ManualPage.Block block = blocks.get(i);
      if (block.fileName().isPresent()) {
        Path file = folder.resolve(block.fileName().get());
        Files.createDirectories(file.getParent());
        Files.writeString(file, block.text());
      } else if (block.isRun()) {
        boolean hasOutput = i + 1 < blocks.size() && blocks.get(i + 1).kind().equals("text output");
        run(page, block, hasOutput ? blocks.get(i + 1).text() : "", folder);
      }
    }
  }

  private static void run(ManualPage page, ManualPage.Block block, String expected, Path folder) {
    ProcessBuilder shell =
        new ProcessBuilder("sh", "-ec", block.text())
            .directory(folder.toFile())
            .redirectErrorStream(true);
    shell.environment().put("CHECKOUT", App.CHECKOUT.toString());
    shell.environment().put("JDK_JAVA_OPTIONS", "-Dgenet.cache=" + tools.resolve("unpacked"));
    shell.environment().put("PATH", tools + ":" + App.jdkTool("") + ":" + System.getenv("PATH"));
    Outcome outcome = Outcome.of(shell);
    String account = "In %s,%n%sprinted%n%s".formatted(page, block.text(), outcome.out());

    if (block.kind().equals("sh fails")) {
      assertThat(outcome.status()).as("%s", account).isNotZero();
      assertThat(expected).as("the page says how it fails. %s", account).isNotBlank();
    } else {
      assertThat(outcome.status()).as("%s", account).isZero();
    }
    List<String> rest = outcome.out().lines().toList();
    for (String line : expected.lines().toList()) {
      Pattern wanted = ManualPage.quoted(line);
      rest = rest.stream().dropWhile(wanted.asMatchPredicate().negate()).toList();
      assertThat(rest).as("%sand not%n%s", account, line).isNotEmpty();
      rest = rest.subList(1, rest.size());
    }
  }
}
