package dev.genet.system.runtime;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.stamina.Main;
import dev.genet.Enclave;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An enclave under long load, under kills, and on machines that grant little. */
class StaminaIT {
  private static final int CALLS = Integer.getInteger("genet.soakCalls", 1_000_000);
  private static final int KILLS = Integer.getInteger("genet.kills", 20);
  private static final long MEGABYTE = 1 << 20;

  @TempDir static Path folder;
  static App app;
  static Path temporary;

  @BeforeAll
  static void partition() throws IOException {
    app =
        App.of(folder, Main.class, Enclave.class)
            .partition(
                "Ledger",
                "<Callback>java.util.function.IntConsumer</Callback>",
                "<Limits bytes='1MB'/>",
                App.UNTRACKED);
    temporary = Files.createDirectory(folder.resolve("temporary"));
    app.jvmOptions.addAll(List.of("-Djava.io.tmpdir=" + temporary, "-XX:-UsePerfData"));
  }

  /** The figures of each name, in the order in which they were printed. */
  private static Map<String, List<Long>> figuresOf(String... arguments) {
    String printed = app.partitioned(arguments).succeeded();
    System.err.println(List.of(arguments) + ": " + printed.lines().toList());
    return printed
        .lines()
        .map(line -> line.split(" ", -1))
        .collect(groupingBy(line -> line[0], mapping(line -> Long.valueOf(line[1]), toList())));
  }

  /** The first figures come after a tenth as many calls, and all handles are free for both. */
  @Slow
  @Test
  void mixedCallsFrom64ThreadsLeaveBothSidesFlat() {
    Map<String, List<Long>> figures = figuresOf("soak", "" + CALLS);
    Map.of(
            "hostHeap", 4 * MEGABYTE,
            "enclaveHeap", 4 * MEGABYTE,
            "hostDescriptors", 0L,
            "enclaveDescriptors", 0L,
            "enclaveThreads", 2L)
        .forEach(
            (name, slack) ->
                assertThat(figures.get(name).get(1))
                    .as(name)
                    .isLessThanOrEqualTo(figures.get(name).get(0) + slack));
    assertThat(figures.get("channels")).containsExactly(1L, 1L);
    assertThat(figures.get("channelKilobytes").get(1)).isLessThanOrEqualTo(16 * 1024);
    // Linux counts the enclave's copies of its files as shared memory too.
    long keptKilobytes = FileUtils.sizeOf(app.output.resolve("runtime").toFile()) / 1024;
    assertThat(figures.get("sharedKilobytes").get(1))
        .isLessThanOrEqualTo(16 * 1024 + keptKilobytes);
    assertThat(figures.get("calls").get(1)).isGreaterThan(CALLS);
  }

  @Slow
  @Test
  void killedEnclavesGiveNoWrongAnswerAndLeaveNothing() throws InterruptedException {
    Map<String, List<Long>> figures = figuresOf("kills", "" + KILLS);
    for (String name : List.of("children", "channels", "threads")) {
      assertThat(figures.get(name)).as(name).containsExactly(0L, 0L);
    }
    assertThat(figures.get("descriptors").get(1)).isEqualTo(figures.get("descriptors").get(0));
    assertNothingIsLeft();
  }

  @Slow
  @Test
  void killedHostsLeaveNothing() throws IOException, InterruptedException {
    Random random = new Random(1);
    for (int kill = 0; kill < KILLS; kill++) {
      Process host =
          app.java(app.output.resolve("host.jar"), "calls", "2000000000")
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve("host.log").toFile())
              .start();
      Thread.sleep(random.nextInt(1000));
      assertThat(host.isAlive()).isTrue();
      host.destroyForcibly().waitFor();
      assertThat(folder.resolve("host.log")).isEmptyFile();
    }
    assertNothingIsLeft();
  }

  /**
   * For 500,000 calls, after as many. An object has 16 bytes, and the enclave counts whole buffers.
   */
  @Slow
  @Test
  void emptyCallAllocatesNothing() {
    Map<String, List<Long>> bytes = figuresOf("allocation");
    assertThat(bytes.get("host").get(1)).isLessThan(500_000);
    assertThat(bytes.get("enclave").get(1)).isLessThan(500_000 * 8);
  }

  @Test
  void jmxShowsCallsAndTheirOutcomes() {
    Map<String, List<Long>> shown = figuresOf("jmx");
    assertThat(shown.get("threw")).hasSize(4);
    Map.of(
            "Alive",
            1,
            "Calls",
            99,
            "Refusals",
            1,
            "Blocks",
            2,
            "Failures",
            1,
            "Restarts",
            1,
            "Handles",
            1,
            "beans",
            0)
        .forEach(
            (name, count) -> assertThat(shown.get(name)).as(name).containsExactly((long) count));
    assertThat(shown.get("LatencyMeanMicros").get(0)).isPositive();
    assertThat(shown.get("LatencyMedianMicros").get(0))
        .isBetween(1L, shown.get("Latency99thMicros").get(0));
  }

  @Slow
  @Test
  void runsOnAJvmWithoutJmx() {
    ProcessBuilder host = app.java(app.output.resolve("host.jar"), "calls", "200000");
    host.command().add(1, "--limit-modules=java.base,jdk.unsupported");
    assertThat(Outcome.of(host)).isEqualTo(new Outcome(0, "right\n", ""));
  }

  @Slow
  @Test
  void runsOnOneCore() {
    ProcessBuilder host = app.java(app.output.resolve("host.jar"), "calls", "20000");
    host.command()
        .addAll(
            0,
            List.of(
                "sh",
                "-c",
                "exec taskset -c \"$(taskset -cp $$ | sed 's/.*[ ,-]//')\" \"$@\"",
                "sh"));
    assertThat(Outcome.of(host).succeeded()).isEqualTo("right\n");
  }

  /** In mounts of its own, where the test's folder is /mnt, since /tmp gets covered. */
  @Test
  void runsAsNobodyFromAReadOnlyFolderWithATinyNoexecTmpAndASmallShm() throws IOException {
    Prerequisites.require(
        Outcome.of(List.of("sh", "-c", "unshare -m setpriv --reuid=65534 mount --version")).status()
            == 0,
        "StaminaIT#runsAsNobody",
        "the right to mount and to change its user");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    String script =
        """
        set -e
        chmod -R a+rX "$1/out" "$1/classes"
        mkdir "$1/cache" "$1/jdk"
        chown 65534 "$1/cache"
        mount --bind "$1" /mnt
        mount --bind "$2" /mnt/jdk # It may lie in a private home.
        mount --bind -o ro /mnt/out /mnt/out
        mount -t tmpfs -o noexec,size=4k tmpfs /tmp
        mount -t tmpfs -o size=64m tmpfs /dev/shm
        cd /mnt
        exec setpriv --reuid=65534 --regid=65534 --clear-groups \\
          /mnt/jdk/bin/java --enable-native-access=ALL-UNNAMED -XX:-UsePerfData -Dgenet.cache=cache \\
          -cp out/host.jar:classes "$3" calls 20000
        """;
    Outcome run =
        Outcome.of(
            List.of(
                "unshare",
                "-m",
                "sh",
                "-c",
                script,
                "sh",
                folder.toString(),
                System.getProperty("java.home"),
                Main.class.getName()));
    assertThat(run).isEqualTo(new Outcome(0, "right\n", ""));
  }

  /** An enclave has a second to end, and its temporary files go after it. */
  private static void assertNothingIsLeft() throws InterruptedException {
    for (int attempt = 0; attempt < 600 && !leftovers().isEmpty(); attempt++) {
      Thread.sleep(100);
    }
    assertThat(leftovers()).isEmpty();
  }

  private static List<String> leftovers() {
    return Stream.concat(
            ProcessHandle.allProcesses()
                .flatMap(process -> process.info().commandLine().stream())
                .filter(command -> command.contains(app.output.toString())),
            Stream.of(temporary.toFile().list()))
        .toList();
  }
}
