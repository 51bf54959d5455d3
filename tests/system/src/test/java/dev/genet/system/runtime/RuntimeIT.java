package dev.genet.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.Enclave;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The second JVM: its threads, its output, its life and its death. */
class RuntimeIT {
  @TempDir static Path folder;
  static App app;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, com.example.runtime.Main.class, Enclave.class)
            .partition(
                "Worker",
                "Session",
                "<Callback>com.example.runtime.Listener</Callback>",
                "<Jvm heap='96m' threads='4' stack='64m'/>",
                "<Setting>app.mode</Setting>",
                "<Setting>APP_TOKEN</Setting>");
    app.jvmOptions.addAll(List.of("-Dapp.mode=fast é", "-Dapp.other=leak"));
    app.environment.putAll(Map.of("APP_TOKEN", "t=é", "APP_OTHER", "leak"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "queue",
        "blocking",
        "interrupts",
        "threadState",
        "output",
        "outlivesMain",
        "droppedHandles"
      })
  void behavesAsThePlainProgram(String scenario) {
    app.same(scenario);
  }

  @ParameterizedTest
  @ValueSource(strings = {"keptState", "queuedInterrupt", "endedThreads", "hooksAtExit"})
  void pairsThreadsAsIfEachWereOne(String scenario) {
    app.same("pairing", scenario);
  }

  @Test
  void stopWaitsForShutdownHooks() {
    assertThat(app.partitioned("pairing", "hooksAtStop").succeeded())
        .isEqualTo("the hook prints\nthe hook calls 1\nstopped\n");
  }

  @Test
  void everyThreadHasTheStackThatWasAskedFor() {
    assertThat(app.partitioned("pairing", "stack").succeeded()).isEqualTo("100000 100000\n");
  }

  @Slow
  @Test
  void callerWhoQueuesBehindIdleThreadsWithStateLearnsOfTheSetting() {
    assertThat(app.partitioned("pairing", "keptForEver").succeeded())
        .contains("All 4 enclave threads", "<Jvm threads")
        .endsWith("ann 0\n");
  }

  @Test
  void onlySettingsArePassed() {
    assertThat(app.partitioned("settings").succeeded()).isEqualTo("fast é null t=é null\n");
  }

  @Slow
  @Test
  void callersWhoQueueBehindBlockedThreadsLearnOfTheSetting() {
    assertThat(app.partitioned("allBlocked").succeeded())
        .contains("All 4 enclave threads", "<Jvm threads");
  }

  @ParameterizedTest
  @CsvSource({
    "exit,exited with status 7",
    "memory,ran out of memory",
    "kill,killed by signal 9",
    "stop,It was stopped"
  })
  void deathFailsCallersAndHandlesAndAFreshEnclaveFollows(String how, String reason) {
    assertThat(app.partitioned("death", how).succeeded().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("waiting call:").contains(reason),
            line -> assertThat(line).isEqualTo("alive: false"),
            line -> assertThat(line).isEqualTo("fresh: 1"),
            line -> assertThat(line).startsWith("old handle:").contains(reason),
            line ->
                assertThat(line)
                    .startsWith("old argument:")
                    .contains("does not belong to the running enclave"));
  }

  @Test
  void apiStartsAndStops() {
    assertThat(app.partitioned("api").succeeded()).isEqualTo("true false true 1 false 0\n");
    assertThat(app.plain("api").err()).contains("is not a proxy");
  }

  @Test
  void idleEnclaveSleepsAndDiesWithAKilledHostLeavingNoFile() throws Exception {
    Process host =
        app.java(app.output.resolve("host.jar"), "idle").redirectErrorStream(true).start();
    try {
      long pid = Long.parseLong(host.inputReader().readLine());
      assertThat(pid).isNotEqualTo(host.pid());
      assertThat(eventually(() -> threadStates(pid).allMatch("S"::equals))).isTrue();
      assertThat(Path.of("/tmp/hsperfdata_" + System.getProperty("user.name"), "" + pid))
          .doesNotExist();
      // The jail hides the enclave's own map from all but root.
      assertThat(Files.readString(Path.of("/proc/" + host.pid() + "/maps")))
          .contains("/memfd:genet-channel")
          .doesNotContain("/dev/shm");

      host.destroyForcibly();
      assertThat(eventually(() -> threadStates(pid).allMatch("Z"::equals))).isTrue();
    } finally {
      host.destroyForcibly();
    }
  }

  /** HotSpot would hold up the host's exit for a thread that stays there. */
  @Test
  void idleHostsDoorbellKeepsReturningFromNativeCode() throws Exception {
    Process host =
        app.java(app.output.resolve("host.jar"), "idle").redirectErrorStream(true).start();
    try {
      assertThat(host.inputReader().readLine()).containsOnlyDigits();
      long before = sleepsOfDoorbell(host);
      assertThat(eventually(() -> sleepsOfDoorbell(host) > before + 20)).isTrue();
    } finally {
      host.destroyForcibly();
    }
  }

  private static long sleepsOfDoorbell(Process host) {
    String count =
        "cd /proc/$0/task; grep -h ^voluntary $(grep -ls genet-door */status) /dev/null | cut -f2";
    return Long.parseLong(
        Outcome.of(List.of("sh", "-c", count, "" + host.pid())).succeeded().strip());
  }

  private static Stream<String> threadStates(long pid) {
    try (Stream<Path> threads = Files.list(Path.of("/proc/" + pid + "/task"))) {
      List<String> states = new ArrayList<>();
      for (Path thread : threads.toList()) {
        states.add(Files.readString(thread.resolve("stat")).replaceFirst("(?s).*\\) (.).*", "$1"));
      }
      return states.stream();
    } catch (IOException | UncheckedIOException gone) {
      return Files.exists(Path.of("/proc/" + pid)) ? Stream.of("?") : Stream.empty();
    }
  }

  private static boolean eventually(BooleanSupplier condition) throws InterruptedException {
    for (int attempt = 0; attempt < 600; attempt++) {
      if (condition.getAsBoolean()) {
        return true;
      }
      Thread.sleep(100);
    }
    return false;
  }
}
