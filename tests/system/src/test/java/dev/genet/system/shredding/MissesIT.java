package dev.genet.system.shredding;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.misses.Main;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A miss stops its code, and nothing that could depend on it leaves the enclave. */
class MissesIT {
  private static final String PLUGIN = "com.example.misses.Bank$Plugin";
  private static final String ACCOUNT = "com.example.misses.Bank$Account";
  private static final String RULE = "<Include>" + PLUGIN + "</Include>";
  private static final String STOPPED = "did not run to its end";
  private static final String FINISHED = "ran to its end, so its effects have happened";
  private static final String NOT_RUN = "did not run at all";

  @TempDir static Path folder;
  static App app;
  static Path ledger;

  @BeforeAll
  static void partition() throws IOException {
    ledger = Files.createDirectory(folder.resolve("books")).resolve("ledger");
    app =
        App.of(folder, Main.class)
            .file("unnamed.txt", "unnamed")
            .file("META-INF/services/" + ACCOUNT, PLUGIN)
            .partition(
                "Bank",
                "<Callback>java.util.function.Consumer</Callback>",
                "<Mount type='plain'>books</Mount>",
                "<Shields withholdMessages='true'/>");
  }

  @BeforeEach
  void emptyTheLedger() throws IOException {
    Files.write(ledger, List.of());
  }

  /** What the program printed, by label. */
  private static Map<String, String> run(String... arguments) {
    return app.partitioned(arguments)
        .succeeded()
        .lines()
        .map(line -> line.split(": ", 2))
        .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
  }

  @ParameterizedTest
  @CsvSource({
    "class," + PLUGIN + "," + RULE,
    "class,java.awt.Color,<Include>java.awt.Color</Include>",
    "fields,-,<Include>" + ACCOUNT + "</Include>",
    "field,spare,<Include>" + ACCOUNT + "#spare</Include>",
    "resource,/unnamed.txt,<Resource>unnamed.txt</Resource>",
    "service," + ACCOUNT + ",<Resource>META-INF/services/" + ACCOUNT + "</Resource>",
    "digest,MD2,<Include>algorithm:MD2</Include>",
    "charset,cp437,<Include>charset:IBM437</Include>",
    "locale,de-CH,<Include>locale:de"
  })
  void failsAtTheLookupAndRunsNoLaterCall(String kind, String name, String rule) {
    Map<String, String> said = run(kind, name);
    assertThat(said.get("first")).contains(rule, STOPPED);
    assertThat(said.get("later")).contains(rule, NOT_RUN);
    assertThat(ledger).hasContent("before");
  }

  @Test
  void stackTraceShowsTheLookup() {
    assertThat(app.partitioned("class", PLUGIN).err()).contains("Bank.lookUp");
  }

  @Test
  void whatNeverExistedStopsNothing() {
    assertThat(run("class", "com.example.Nowhere"))
        .containsEntry("first", "fell back")
        .containsEntry("later", "fell back");
    assertThat(ledger).hasContent("before\nafter\nread");
  }

  @Test
  void methodThatSwallowsTheErrorReturnsAndChangesNothing() {
    Map<String, String> said = run("swallowing", PLUGIN);
    assertThat(said.get("first")).contains(RULE, FINISHED);
    assertThat(said.get("later")).contains(RULE, NOT_RUN);
    assertThat(said).containsEntry("seen", "[]").containsEntry("fresh", "nothing");
    assertThat(ledger).hasContent("after\nread");
  }

  @ParameterizedTest
  @ValueSource(strings = {"initializer", "thread"})
  void missElsewhereCountsToo(String where) {
    Map<String, String> said = run(where, PLUGIN);
    assertThat(said.get("first")).contains(RULE, FINISHED);
    assertThat(said.get("later")).contains(RULE, NOT_RUN);
  }

  @Test
  void concurrentCallReturnsNothing() {
    assertThat(run("concurrent", PLUGIN).get("other")).contains(RULE, FINISHED);
  }

  @Test
  void callbackHearsNothingAfterTheMiss() {
    Map<String, String> said = run("callback", PLUGIN);
    assertThat(said.get("first")).contains(RULE, STOPPED);
    assertThat(said).containsEntry("seen", "[before]");
  }

  @Test
  void missInAnArgumentsCodeKeepsTheMethodFromRunning() {
    Map<String, String> said = run("argument", PLUGIN);
    assertThat(said.get("first")).contains(RULE, NOT_RUN);
    assertThat(said.get("later")).contains(RULE, NOT_RUN);
    assertThat(ledger).isEmptyFile();
  }

  @Test
  void valueThatNoCodeHasSeenCostsOnlyItsCall() {
    Map<String, String> said = run("codec", "cp437");
    assertThat(said.get("first")).contains("<Include>charset:IBM437</Include>", NOT_RUN);
    assertThat(said).containsEntry("later", "nothing");
  }

  @Test
  void neitherACallNorTheHostWaitsForAThreadThatMissed() {
    Map<String, String> said = run("pool", PLUGIN);
    assertThat(said.get("first")).contains(RULE, STOPPED);
    assertThat(said).containsEntry("interrupted", "false");
  }

  @Slow
  @Test
  void waitThatIgnoresInterruptsEndsTheEnclave() {
    assertThat(run("join", PLUGIN).get("first")).contains(RULE, STOPPED);
  }

  @Test
  void ruleCarriesNoValueOfTheApplication() {
    Outcome run = app.partitioned("quoting", PLUGIN, "hunter2");
    assertThat(run.succeeded() + run.err()).contains(RULE).doesNotContain("hunter2");
  }
}
