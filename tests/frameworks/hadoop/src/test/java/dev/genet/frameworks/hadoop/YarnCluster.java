package dev.genet.frameworks.hadoop;

import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** HDFS and YARN in a JVM of their own, whose tasks have only Hadoop on their class path. */
final class YarnCluster implements AutoCloseable {
  private static final Path BUILT = App.CHECKOUT.resolve("tests/frameworks/yarn/target");

  /** The JARs of an installed Hadoop, which are not the shaded ones that jobs are built with. */
  private static final String HADOOP = BUILT + "/lib/*";

  private final Path folder;
  private final Process process;

  YarnCluster(Path folder, String... inputs) throws IOException, InterruptedException {

    this.folder = folder;
    // Hadoop's shell requires one.
    Files.writeString(
        Files.createDirectory(folder.resolve("conf")).resolve("core-site.xml"), "<configuration/>");
    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "-cp",
                BUILT + "/classes:" + HADOOP,
                "com.example.yarn.MiniCluster"));
    command.addAll(List.of(inputs));
    Path log = folder.resolve("cluster.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    for (int waited = 0; !Files.exists(folder.resolve("cluster.xml")); waited++) {
      if (process.waitFor(1, TimeUnit.SECONDS) || waited > 300) {
        process.destroyForcibly();
        throw new AssertionError("The cluster did not start:\n" + Files.readString(log));
      }
    }
  }

  Outcome run(Path jobJar, String mainClass, String... arguments) {
    List<String> all = new ArrayList<>(List.of(mainClass, "-conf", "cluster.xml"));
    all.addAll(List.of(arguments));
    return HadoopJobs.hadoopJar(
        folder,
        HADOOP + ":conf",
        jobJar,
        List.of("-XX:TieredStopAtLevel=1"),
        all.toArray(String[]::new));
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().completeOnTimeout(process, 30, TimeUnit.SECONDS).join();
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }
}
