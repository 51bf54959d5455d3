package dev.genet.frameworks.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.host.Build;
import dev.genet.kit.Slow;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unshielded jobs, in local mode and on YARN. */
@Slow
class HadoopIT {
  @TempDir static Path folder;
  private static HadoopJobs jobs;

  @BeforeAll
  static void partition() throws IOException {
    jobs = new HadoopJobs(folder);
    jobs.partition(
        HadoopJobs.entry("Parser"),
        HadoopJobs.entry("Adder"),
        HadoopJobs.entry("Lister"),
        HadoopJobs.entry("Puller"),
        HadoopJobs.entry("Fountain"),
        HadoopJobs.entry("Unlucky"),
        "<EntryClass>org.apache.hadoop.mapreduce.lib.map.RegexMapper</EntryClass>",
        "<Jvm heap=\"32MB\"/>");
  }

  @Test
  void jobsGiveThePlainResults() throws IOException {
    jobs.write("combinedFiles/one", "a\n");
    jobs.write("combinedFiles/two", "b\n");
    jobs.write("damagedFile/log.gz", "not compressed");
    String[] names =
        "sums secondarySort pull store load combinedFiles damagedFile multipleInputs witness regex"
            .split(" ", -1);
    String plain = jobs.local(jobs.jar, names).succeeded();
    assertThat(plain)
        .doesNotContain("succeeded: false", "refused")
        .contains(
            "REUSED_LINES 80000",
            "MAP_INPUT_RECORDS 80002",
            "stations-r-00001",
            "north-r-0000",
            "hello from " + System.getProperty("user.name"),
            "two\tb",
            "caught\t",
            "java.io.IOException: bad luck from java.lang.ArithmeticException: no reason in map",
            "north 19\t");
    Outcome partitioned = jobs.local(jobs.partitionedJar, names);
    assertThat(partitioned.succeeded()).as(partitioned.err()).isEqualTo(plain);
  }

  @Test
  void hadoopsOwnMapperNeverRunsOnTheHost() {
    String map = "org.apache.hadoop.mapreduce.lib.map.RegexMapper::map";
    // HotSpot compiles just that method when it is first called, and says so.
    List<String> listMethods =
        List.of(
            "-Xcomp",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=compileonly," + map,
            "-XX:+PrintCompilation");
    assertThat(jobs.hadoopJar(jobs.jar, listMethods, HadoopJobs.MAIN, "regex").succeeded())
        .contains(map);
    assertThat(
            jobs.hadoopJar(
                    jobs.partitionedJar,
                    listMethods,
                    HadoopJobs.MAIN,
                    "controlled",
                    "regex",
                    "wrappedRegex")
                .succeeded())
        .contains(
            "controlled succeeded: true",
            "regex succeeded: true",
            "wrappedRegex was refused",
            "Make an empty subclass")
        .doesNotContain(map);
  }

  @Test
  void memoryStaysFlat() {
    String count = System.getProperty("genet.floodRecords", "20000000");
    assertThat(
            jobs.hadoopJar(
                    jobs.partitionedJar, List.of("-Xmx48m"), "com.example.hadoop.Flood", count)
                .succeeded()
                .lines())
        .containsExactly("written " + count, "summed " + count);
  }

  @Test
  void auditorFindsEachClassOfTheEnclave() {
    assertThat(
            Outcome.ofGenet(
                    List.of(
                        "verify",
                        jobs.app.output.toString(),
                        "--against",
                        jobs.jar + ":" + HadoopJobs.client()))
                .succeeded())
        .contains("org.apache.hadoop.mapreduce.lib.output.MultipleOutputs");
  }

  @Test
  void runsOnYarnWithinItsMemoryAndRetries() throws Exception {
    String plain = jobs.local(jobs.jar, "regex").succeeded();
    try (YarnCluster cluster = new YarnCluster(folder, "readings", "luck")) {
      String out = cluster.run(jobs.partitionedJar, HadoopJobs.MAIN, "luck", "regex").succeeded();
      assertThat(out)
          .contains(
              "luck succeeded: true",
              "java.io.IOException: bad luck",
              "Caused by: java.lang.ArithmeticException: no reason",
              "the enclave has ended",
              "throw\tin an enclave: true",
              "halt\tin an enclave: true",
              "mapreduce.map.memory.mb=1302",
              "mapreduce.map.java.opts=-Xmx640m")
          .doesNotContain("beyond the", "succeeded: false");
      assertThat(out.lines()).containsAll(plain.lines().toList());

      Path forSgx = sayingSgx(jobs.partitionedJar);
      String check = "yarn.nodemanager.vmem-check-enabled";
      assertThat(cluster.run(forSgx, HadoopJobs.MAIN, "regex").succeeded())
          .contains("regex was refused", "would kill each task", check);
      String unchecked = "-D" + check + "=false";
      assertThat(cluster.run(forSgx, HadoopJobs.MAIN, unchecked, "regex").succeeded())
          .contains("regex succeeded: true");
    }
  }

  /** A copy that tells submission that it is for SGX. Its enclave still runs as a process. */
  private static Path sayingSgx(Path jar) throws IOException {
    Path copy = Files.copy(jar, folder.resolve("saying-sgx.jar"));
    try (FileSystem zip = FileSystems.newFileSystem(copy);
        Stream<Path> files = Files.walk(zip.getPath("META-INF/genet"))) {
      Files.writeString(
          files.filter(file -> file.endsWith(Build.BACKEND)).findFirst().orElseThrow(), "sgx");
    }
    return copy;
  }
}
