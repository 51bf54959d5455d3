package dev.genet.system.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.genet.internal.cli.Genet;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Every command in the manual is one that the product takes, also if it cannot be run here. */
class ManualCommandsIT {
  /** Their arguments are not checked. */
  private static final Set<String> OTHER_PROGRAMS =
      Set.of(
          "cd cp docker echo export gramine-sgx-gen-private-key hadoop jar java javac keytool mkdir tar"
              .split(" ", -1));

  private static final Pattern PROPERTY = Pattern.compile("-D(genet(?:\\.\\w+)+)");

  /** A format's label, such as "genet line 1", is none. */
  private static final Pattern COMMAND_IN_A_SENTENCE =
      Pattern.compile("genet (?!\\w+ \\d+$)|(bin/genet|samples/run|mvn) ");

  private static List<Path> sources;
  private static String sourceText;

  @BeforeAll
  static void readSources() throws IOException {
    sources = Sources.endingIn(".java", "pom.xml");
    StringBuilder text = new StringBuilder();
    for (Path source : sources) {
      text.append(Files.readString(source));
    }
    sourceText = text.toString();
  }

  @ParameterizedTest
  @MethodSource("dev.genet.system.manual.ManualPage#all")
  void blocksAreAccepted(ManualPage page) {
    for (ManualPage.Block block : page.blocks()) {
      if (block.isShell()) {
        assertThatCode(() -> checkScript(block.text()))
            .as("in %s:%n%s", page, block.text())
            .doesNotThrowAnyException();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("dev.genet.system.manual.ManualPage#all")
  void sentencesNameWhatExists(ManualPage page) {
    for (String span : page.spans()) {
      assertThatCode(
              () -> {
                checkProperties(span);
                if (COMMAND_IN_A_SENTENCE.matcher(span).lookingAt()) {
                  ShellCommands.in(span).forEach(words -> checkCommand(words, false));
                }
              })
          .as("in %s: %s", page, span)
          .doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "genet partition --config genet.xml --classpath 'lib/*'",
        "bin/genet partition ... [--key-store release.p12]",
        "cd out && genet verify . \\\n  --jdk \"$(genet jwm)\"",
        "gnet verify out",
        "samples/run singer",
        "benchmarks/walk",
        "mvn verify -pl tests/system -Dit.test=UnheardIT",
        "mvn verify -pl unheard",
        "java -Dgenet.enclaves=out Main",
        "echo 'open"
      })
  void mistakesAreCaught(String script) {
    assertThatThrownBy(() -> checkScript(script))
        .isInstanceOfAny(AssertionError.class, CommandLine.ParameterException.class);
  }

  private static void checkScript(String script) {
    Outcome.of(List.of("bash", "-nc", script)).succeeded();
    checkProperties(script);
    ShellCommands.in(script).forEach(words -> checkCommand(words, !words.contains("...")));
  }

  private static void checkCommand(List<String> words, boolean whole) {
    String program = words.get(0);
    List<String> arguments = words.subList(1, words.size());
    if (program.matches("(.*/)?genet")) {
      checkGenet(arguments, whole);
    } else if (program.equals("mvn")) {
      checkMaven(arguments);
    } else if (!OTHER_PROGRAMS.contains(program)) {
      assertThat(App.CHECKOUT.resolve(program))
          .as("a script of the checkout, or else one of OTHER_PROGRAMS")
          .isRegularFile()
          .isExecutable();
      if (program.equals("samples/run") && !arguments.get(0).equals("NAME")) {
        assertThat(App.CHECKOUT.resolve("samples/" + arguments.get(0) + "/pom.xml")).exists();
      }
    }
  }

  /** Of a part of a command, only the names can be checked. */
  private static void checkGenet(List<String> arguments, boolean whole) {
    CommandLine genet = Genet.commandLine();
    if (whole || arguments.get(0).startsWith("-")) {
      genet.parseArgs(arguments.toArray(String[]::new));
      return;
    }
    assertThat(genet.getSubcommands()).containsKey(arguments.get(0));
    Set<String> options =
        genet.getSubcommands().get(arguments.get(0)).getCommandSpec().optionsMap().keySet();
    assertThat(arguments.stream().filter(word -> word.matches("--\\w.*"))).isSubsetOf(options);
  }

  private static void checkMaven(List<String> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      String word = arguments.get(i);
      if (word.equals("-pl")) {
        assertThat(Stream.of(arguments.get(i + 1).split(",", -1)))
            .allSatisfy(module -> assertThat(App.CHECKOUT.resolve(module + "/pom.xml")).exists());
      } else if (word.startsWith("-Dit.test=")) {
        String glob = "glob:**/{" + word.substring(word.indexOf('=') + 1) + "}.java";
        assertThat(
                sources.stream()
                    .anyMatch(App.CHECKOUT.getFileSystem().getPathMatcher(glob)::matches))
            .as("some test is %s", word)
            .isTrue();
      }
    }
  }

  private static void checkProperties(String text) {
    assertThat(PROPERTY.matcher(text).results().map(found -> found.group(1)))
        .allMatch(
            name ->
                Stream.of("\"%s\"", "${%s}", "!%s<")
                    .anyMatch(use -> sourceText.contains(use.formatted(name))),
            "is a property that some code reads");
  }
}
