package dev.genet.frameworks.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import dev.genet.kit.harness.Owner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample's shielded job on YARN, where each task gets the key from its owner. */
@Slow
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
    Path ownerKey = folder.resolve("owner.pem");
    Files.writeString(
        folder.resolve("genet.xml"),
        Files.readString(MODULE.resolve("src/main/genet/genet.xml"))
            .replace("<Shields insecureKeyFile=\"keys.txt\"/>", Owner.ruleOf(ownerKey)));
    Outcome.ofGenet(
            List.of(
                "partition",
                "--config",
                folder + "/genet.xml",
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
    genet("encrypt --keys ./keys.txt --settings --input ./sealed ./settings.txt ./settings");
    HadoopJobs.hadoopJar(
            folder, HadoopJobs.client(), plain, List.of(), MAIN, "-D" + SETTING, "log", "plain")
        .succeeded();

    try (YarnCluster cluster = new YarnCluster(folder, "sealed");
        Owner owner = new Owner(ownerKey, "--keys", "keys.txt")) {
      Path partitioned = folder.resolve("grep-genet.jar");
      Function<String, Outcome> submit =
          options ->
              cluster.run(
                  partitioned,
                  MAIN,
                  ("-Dgenet.settings=settings " + options + "sealed shielded").split(" ", -1));
      String service = "-Dgenet.keyService=" + owner.address + " -Dgenet.keyCredential=credential ";
      assertThat(submit.apply("").err()).contains("-Dgenet.keyService=URL");
      assertThat(submit.apply(service).err()).contains("Pass it with -files credential");
      submit.apply(service + "-files credential ").succeeded();
      assertThat(owner.grants()).as("the map task and the reduce task").isEqualTo(2);
      cluster.run(partitioned, "org.apache.hadoop.fs.FsShell", "-get", "shielded").succeeded();
    }
    genet("decrypt --keys ./keys.txt --job ./settings ./shielded ./counts");
    assertThat(Files.readAllLines(folder.resolve("counts")))
        .hasSize(8)
        .containsExactlyInAnyOrderElementsOf(
            Files.readAllLines(folder.resolve("plain/part-r-00000")));
  }
}
