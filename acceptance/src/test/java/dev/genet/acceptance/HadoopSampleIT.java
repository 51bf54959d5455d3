package dev.genet.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample's shielded job, on YARN. */
class HadoopSampleIT {
  private static final Path MODULE = App.CHECKOUT.resolve("samples/hadoop-grep");
  private static final String MAIN = "com.example.grep.Grep";
  private static final String SETTING = "mapreduce.mapper.regex=Failed password for \\w+";

  @TempDir Path folder;

  private void genet(String arguments) {
    Outcome.ofGenet(List.of(arguments.replace("./", folder + "/").split(" ", -1))).succeeded();
  }

  @Test
  void countsWhatThePlainJobCounts() throws Exception {
    Path plain = Files.copy(MODULE.resolve("target/grep.jar"), folder.resolve("grep.jar"));
    Outcome.ofGenet(
            List.of(
                "partition",
                "--config",
                MODULE + "/src/main/genet/genet.xml",
                "--archive",
                plain.toString(),
                "--classpath",
                MODULE + "/target/lib/*",
                "--output",
                folder + "/out"))
        .succeeded();
    Files.writeString(
        folder.resolve("log"),
        Outcome.of(
                List.of(
                    App.jdkTool("java"),
                    "-cp",
                    plain.toString(),
                    "com.example.grep.AuthenticationLog",
                    "1"))
            .succeeded());
    Files.writeString(folder.resolve("settings.txt"), SETTING);
    genet("encrypt --keys ./keys.txt --new-key ./log ./sealed");
    genet("encrypt --keys ./keys.txt --settings ./settings.txt ./settings");
    HadoopJobs.hadoopJar(
            folder, HadoopJobs.client(), plain, List.of(), MAIN, "-D" + SETTING, "log", "plain")
        .succeeded();

    try (YarnCluster cluster = new YarnCluster(folder, "sealed")) {
      Path partitioned = folder.resolve("grep-genet.jar");
      String settings = "-Dgenet.settings=settings";
      assertThat(cluster.run(partitioned, MAIN, settings, "sealed", "shielded").err())
          .contains("Pass it with -files keys.txt");
      cluster
          .run(partitioned, MAIN, settings, "-files", "keys.txt", "sealed", "shielded")
          .succeeded();
      cluster.run(partitioned, "org.apache.hadoop.fs.FsShell", "-get", "shielded").succeeded();
    }
    genet("decrypt --keys ./keys.txt ./shielded ./counts");
    assertThat(Files.readAllLines(folder.resolve("counts")))
        .hasSize(8)
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(folder.resolve("plain/part-r-00000")));
  }
}
