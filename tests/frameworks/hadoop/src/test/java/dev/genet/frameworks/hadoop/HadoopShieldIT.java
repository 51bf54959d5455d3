package dev.genet.frameworks.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.genet.ShieldKey;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs behind the general shield, from the owner's encrypting to the owner's decrypting. */
@Slow
class HadoopShieldIT {
  private static final String SEALED = "-Dgenet.settings=settings.sealed";

  @TempDir static Path folder;
  private static HadoopJobs jobs;

  @BeforeAll
  static void partitionAndEncrypt() throws IOException {
    jobs = new HadoopJobs(folder);
    jobs.partition(
        HadoopJobs.entry("Parser"),
        HadoopJobs.entry("Adder"),
        HadoopJobs.entry("Lister"),
        HadoopJobs.entry("Puller"),
        "<ShieldClass>dev.genet.hadoop.TaskShield</ShieldClass>",
        "<Shields insecureKeyFile=\"keys.txt\"/>",
        "<Jvm heap=\"64MB\"/>");
    ShieldKey.generate(folder.resolve("keys.txt"), "data");
    Files.createDirectory(folder.resolve("sealed"));
    owner("encrypt", "readings/first", "sealed/first").succeeded();
    owner("encrypt", "readings/second", "sealed/second").succeeded();
    seal("settings.sealed", "readings.scale=2");
    seal(
        "open.sealed",
        "readings.scale=2\npath=all\npull=1000\ngenet.shield.counters=true\ngenet.shield.split=true\ngenet.shield.outputs=stations, all");
  }

  @Test
  void hadoopsOwnMapperWithItsShieldIsSmall(@TempDir Path own) throws IOException {
    HadoopJobs regex = new HadoopJobs(own);
    regex.partition(
        "<EntryClass>org.apache.hadoop.mapreduce.lib.map.RegexMapper</EntryClass>",
        "<ShieldClass>dev.genet.hadoop.TaskShield</ShieldClass>",
        App.UNTRACKED);
    regex.app.assertKeepsAtMost(4_050, 27_000);
  }

  private static Outcome owner(String command, String in, String out, String... options) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                command, "--keys", folder + "/keys.txt", folder + "/" + in, folder + "/" + out));
    arguments.addAll(List.of(options));
    return Outcome.ofGenet(arguments);
  }

  private static void seal(String file, String settings) throws IOException {
    jobs.write(file + ".txt", settings);
    owner("encrypt", file + ".txt", file, "--settings").succeeded();
  }

  private static List<String> decrypted(String output) throws IOException {
    owner("decrypt", output, output + ".txt").succeeded();
    return Files.readAllLines(folder.resolve(output + ".txt"));
  }

  private static List<String> linesIn(String output) throws IOException {
    List<String> lines = new ArrayList<>();
    for (File file : FileUtils.listFiles(folder.resolve(output).toFile(), null, true)) {
      if (!file.getName().startsWith(".")) {
        lines.addAll(Files.readAllLines(file.toPath()));
      }
    }
    return lines;
  }

  @Test
  void givesThePlainResultWithNoPlainTextOnTheHost() throws IOException {
    String compress = "-Dmapreduce.map.output.compress=true";
    String codec = "-Dmapreduce.map.output.compress.codec=com.example.hadoop.ShuffleCopy";
    jobs.local(
            jobs.jar,
            compress,
            codec,
            "-Dshuffle.copy=plain.shuffle",
            "-Dout=plain",
            "-Dreadings.scale=2",
            "sums")
        .succeeded();
    Outcome run =
        jobs.local(
            jobs.partitionedJar,
            SEALED,
            "-Din=sealed",
            "-Dout=host",
            "-Dreadings.scale=1000",
            compress,
            codec,
            "-Dshuffle.copy=host.shuffle",
            "sums");
    assertThat(run.succeeded())
        .as(run.err())
        .contains("sums succeeded: true")
        .doesNotContain("LINES");
    assertThat(decrypted("host/sums"))
        .hasSizeGreaterThan(90)
        .containsExactlyInAnyOrderElementsOf(linesIn("plain/sums"));
    assertThat(run.out() + run.err()).doesNotContain("north@");
    assertThat(folder.resolve("plain.shuffle")).content(ISO_8859_1).contains("\5north");
    assertThat(folder.resolve("host.shuffle"))
        .content(ISO_8859_1)
        .isNotEmpty()
        .doesNotContain("north", "Reading");
  }

  @Test
  void givesAwayWhatTheOwnerAllows() throws IOException {
    assumeTrue(App.TAINT.equals("off"), "tracking blocks what this job gives away on purpose");
    jobs.local(
            jobs.jar,
            "-Dout=plain",
            "-Dreadings.scale=2",
            "-Dpath=all",
            "-Dpull=1000",
            "list",
            "store",
            "load")
        .succeeded();
    Outcome run =
        jobs.local(
            jobs.partitionedJar,
            "-Dgenet.settings=open.sealed",
            "-Din=sealed",
            "-Dout=open",
            "list",
            "store",
            "load");
    assertThat(run.succeeded())
        .as(run.err())
        .contains("LINES 80002")
        .doesNotContain("false", "refused");
    assertThat(keysIn(decrypted("open/list")))
        .hasSizeGreaterThan(270)
        .isEqualTo(keysIn(linesIn("plain/list")));
    assertThat(amountsIn(decrypted("open/load")))
        .hasSizeGreaterThan(90)
        .isEqualTo(amountsIn(linesIn("plain/load")));
  }

  /** The values depend on how often Hadoop chose to combine. */
  private static List<String> keysIn(List<String> lines) {
    return lines.stream().map(line -> line.split("\t", -1)[0]).sorted().toList();
  }

  private static List<String> amountsIn(List<String> lines) {
    return lines.stream().filter(line -> !line.startsWith("facts")).sorted().toList();
  }

  @Test
  void refusesAtSubmissionWhatCannotWorkOnCiphertext() {
    assertThat(
            jobs.local(jobs.partitionedJar, SEALED, "secondarySort", "ranges", "hostReducer")
                .succeeded()
                .lines())
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains("refused", "Reading$ByStation", "sorts and partitions ciphertext"),
            line -> assertThat(line).contains("refused", "TotalOrderPartitioner"),
            line -> assertThat(line).contains("refused", "IntSumReducer", "<EntryClass>"));
    assertThat(jobs.local(jobs.partitionedJar, "sums").succeeded())
        .contains("refused", "genet encrypt --settings");
  }

  @Test
  void failsTasksThatWouldGiveMoreAway() {
    Outcome run =
        jobs.local(jobs.partitionedJar, SEALED, "-Din=sealed", "-Dout=closed", "pull", "list");
    assertThat(run.succeeded()).doesNotContain("true");
    assertThat(run.err())
        .contains("genet.shield.split=true", "genet.shield.outputs")
        .doesNotContain("north");
  }

  @Test
  void failsOnInputThatTheOwnerDidNotEncrypt() throws IOException {
    assertThat(jobs.local(jobs.partitionedJar, SEALED, "-Dout=forged", "sums").err())
        .contains("A record was changed", "genet encrypt");
    jobs.write("line.sealed", Files.readAllLines(folder.resolve("sealed/first")).get(0));
    assertThat(
            jobs.local(
                    jobs.partitionedJar,
                    "-Dgenet.settings=line.sealed",
                    "-Din=sealed",
                    "-Dout=forged",
                    "sums")
                .err())
        .contains("settings were changed");
  }

  @Test
  void failureQuotesNothingOfTheData() throws IOException {
    jobs.write("odd.txt", "north confidential 1\n");
    owner("encrypt", "odd.txt", "odd.sealed").succeeded();
    assertThat(
            jobs.local(jobs.partitionedJar, SEALED, "-Din=odd.sealed", "-Dout=odd", "sums").err())
        .contains("NumberFormatException: (withheld)", "Tasks$Parser.map")
        .doesNotContain("confidential");
  }
}
