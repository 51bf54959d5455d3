package dev.genet.frameworks.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.genet.ShieldKey;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    seal("settings.sealed", "readings.scale=2", "--input=" + folder + "/sealed");
    seal(
        "open.sealed",
        "readings.scale=2\npath=all\npull=1000\ngenet.shield.counters=true\ngenet.shield.split=true\ngenet.shield.outputs=stations, all",
        "--input=" + folder + "/sealed");
    jobs.local(jobs.jar, "-Dout=expected", "-Dreadings.scale=2", "sums").succeeded();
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

  private static void seal(String file, String settings, String... options) throws IOException {
    jobs.write(file + ".txt", settings);
    owner("encrypt", file + ".txt", file, ObjectArrays.concat(options, "--settings")).succeeded();
  }

  private static String job(String settings) {
    return "--job=" + folder + "/" + settings;
  }

  private static List<String> decrypted(String output, String... options) throws IOException {
    assertThat(owner("decrypt", output, output + ".txt", options).succeeded())
        .startsWith("checked: 2 files of 6 blocks");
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
    assertThat(decrypted("host/sums", job("settings.sealed")))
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
    assertThat(keysIn(decrypted("open/list", job("open.sealed"))))
        .hasSizeGreaterThan(270)
        .isEqualTo(keysIn(linesIn("plain/list")));
    assertThat(amountsIn(decrypted("open/load", job("open.sealed"), job("open.sealed"))))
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
    jobs.write("line.sealed", sealedAlone(0, "north 1 2"));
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

  /** A line as the first release encrypted it. */
  private static String sealedAlone(long offset, String line) throws IOException {
    byte[] plain = Bytes.concat(Longs.toByteArray(offset), line.getBytes(UTF_8));
    return Base64.getEncoder()
            .encodeToString(
                ShieldKey.read(folder.resolve("keys.txt"), "data")
                    .encrypt(plain, "genet line 1".getBytes(UTF_8)))
        + "\n";
  }

  @Test
  void readsLinesAndRecordsThatWereEncryptedOneByOne() throws IOException {
    jobs.write("lone/lines", sealedAlone(0, "\ufeffnorth 1 2\r\n") + sealedAlone(14, "north 1 3"));
    ByteArrayDataOutput record = ByteStreams.newDataOutput();
    record.writeUTF(".LongWritable");
    record.writeLong(0);
    record.writeUTF(".Text");
    new Text("stored").write(record);
    byte[] sealed =
        ShieldKey.read(folder.resolve("keys.txt"), "data")
            .encrypt(record.toByteArray(), "genet record 1".getBytes(UTF_8));
    Files.createDirectories(folder.resolve("old/store"));
    try (FSDataOutputStream file =
            new FSDataOutputStream(Files.newOutputStream(folder.resolve("old/store/part")), null);
        SequenceFile.Writer writer =
            SequenceFile.createWriter(
                new Configuration(),
                SequenceFile.Writer.stream(file),
                SequenceFile.Writer.keyClass(BytesWritable.class),
                SequenceFile.Writer.valueClass(NullWritable.class))) {
      writer.append(new BytesWritable(sealed), NullWritable.get());
    }
    seal("old.sealed", "genet.shield.split=true");
    jobs.local(
            jobs.partitionedJar,
            "-Dgenet.settings=old.sealed",
            "-Din=lone",
            "-Dout=old",
            "sums",
            "load")
        .succeeded();

    for (String name : List.of("sums", "load")) {
      Outcome opened = owner("decrypt", "old/" + name, "old/" + name + ".txt", job("old.sealed"));
      assertThat(opened.succeeded()).isEmpty();
      assertThat(opened.err()).contains("unchecked: ", "encrypted one by one");
    }
    assertThat(Files.readAllLines(folder.resolve("old/sums.txt")))
        .containsExactlyInAnyOrder("north@1\t5", "lines@14\t2");
    assertThat(folder.resolve("old/load.txt")).content().contains("\tstored");
  }

  @Test
  void anySplitsAndCompressedFilesGiveTheSameSums() throws IOException {
    Files.createDirectories(folder.resolve("packed"));
    Files.copy(folder.resolve("sealed/first"), folder.resolve("packed/first"));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("packed/second.gz")))) {
      Files.copy(folder.resolve("sealed/second"), out);
    }
    jobs.local(
            jobs.partitionedJar,
            SEALED,
            "-Din=packed",
            "-Dout=split",
            "-Dmapreduce.input.fileinputformat.split.maxsize=100000",
            "sums",
            "combinedSums")
        .succeeded();
    for (String name : List.of("sums", "combinedSums")) {
      assertThat(sumsIn(decrypted("split/" + name, job("settings.sealed"))))
          .hasSize(96)
          .isEqualTo(sumsIn(linesIn("expected/sums")));
    }
  }

  /** Each map task also writes how many lines it had. */
  private static List<String> sumsIn(List<String> lines) {
    return lines.stream().filter(line -> !line.startsWith("lines")).sorted().toList();
  }

  @Test
  void settingsThatNameClassesRunNoOthers() throws IOException {
    seal(
        "named.sealed",
        "genet.shield.mapper=com.example.hadoop.Tasks.Parser\ngenet.shield.combiner=com.example.hadoop.Tasks.Adder\ngenet.shield.reducer=com.example.hadoop.Tasks$Adder");
    Outcome run =
        jobs.local(
            jobs.partitionedJar,
            "-Dgenet.settings=named.sealed",
            "-Din=sealed",
            "-Dout=named",
            "sums",
            "list");
    assertThat(run.succeeded()).contains("sums succeeded: true", "list succeeded: false");
    assertThat(run.err()).contains("not those that its sealed settings name");
  }

  private static String[] cheating(String how, String... more) {
    return ObjectArrays.concat(
        more,
        new String[] {
          SEALED,
          "-Dcheat=" + how,
          "-Dout=" + how,
          "-Dmapreduce.job.map.output.collector.class=com.example.hadoop.CheatingCollector",
          "sums"
        },
        String.class);
  }

  @ParameterizedTest
  @CsvSource({"repeat, dropped or repeated shuffled records", "misroute, [GEN709]"})
  void aReducerFailsIfTheShuffleCheats(String how, String message) {
    Outcome run = jobs.local(jobs.partitionedJar, cheating(how, "-Din=sealed"));
    assertThat(run.succeeded()).contains("sums succeeded: false");
    assertThat(run.err()).contains(message);
  }

  @Test
  void onYarnAccidentsPassAndCheatingDoesNot() throws Exception {
    try (YarnCluster cluster = new YarnCluster(folder, "sealed")) {
      Function<String[], String> submit =
          arguments ->
              cluster
                  .run(
                      jobs.partitionedJar,
                      HadoopJobs.MAIN,
                      ObjectArrays.concat(
                          new String[] {
                            "-files",
                            "keys.txt",
                            "-Dyarn.app.mapreduce.am.resource.mb=1024",
                            "-Dmapreduce.job.reduce.slowstart.completedmaps=1",
                            "-Dmapreduce.reduce.maxattempts=1"
                          },
                          arguments,
                          String.class))
                  .succeeded();
      assertThat(submit.apply(cheating("accidents", "-Din=sealed")))
          .contains("sums succeeded: true", "The disk is full.", "A speculative attempt ran.");
      assertThat(submit.apply(cheating("drop", "-Din=sealed")))
          .contains("sums succeeded: false", "dropped or repeated shuffled records");
      assertThat(submit.apply(cheating("dropTask", "-Din=sealed")))
          .contains("sums succeeded: true");
      cluster
          .run(
              jobs.partitionedJar,
              "org.apache.hadoop.fs.FsShell",
              "-get",
              "accidents",
              "dropTask",
              ".")
          .succeeded();
    }
    assertThat(decrypted("accidents/sums", job("settings.sealed")))
        .containsExactlyInAnyOrderElementsOf(linesIn("expected/sums"));
    Outcome refused = owner("decrypt", "dropTask/sums", "dropTask.txt", job("settings.sealed"));
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err())
        .contains("from 1 file of 3 blocks, where they name 2 files of 6 blocks");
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
