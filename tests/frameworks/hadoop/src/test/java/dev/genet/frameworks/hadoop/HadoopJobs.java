package dev.genet.frameworks.hadoop;

import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Jars;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The jobs of {@code com.example.hadoop} in a JAR, with their input. */
final class HadoopJobs {
  static final String MAIN = "com.example.hadoop.Jobs";
  static final List<String> STATIONS = List.of("north", "south", "östlich", "west");

  final App app;
  final Path jar;
  final Path partitionedJar;

  HadoopJobs(Path folder) throws IOException {
    app = App.of(folder, com.example.hadoop.Jobs.class);
    jar = folder.resolve("jobs.jar");
    partitionedJar = folder.resolve("jobs-genet.jar");
    Jars.pack(app.classes, jar, "");
    app.classPath.set(0, client());
    Random random = new Random(1);
    for (String name : List.of("first", "second")) {
      StringBuilder lines = new StringBuilder(name.equals("first") ? "\ufeff" : "");
      for (int i = 0; i < 40_000; i++) {
        lines.append(STATIONS.get(random.nextInt(STATIONS.size())));
        lines.append(" " + random.nextInt(24) + " " + random.nextInt(100));
        lines.append(List.of("\n", "\r\n", "\r").get(i % 3));
      }
      write("readings/" + name, lines + "west 0 1");
    }
    write("luck/throw", "throw\n");
    write("luck/halt", "halt\n");
  }

  /** Hadoop's client, with a logger that shows why a task failed. */
  static String client() {
    return App.CHECKOUT + "/tests/frameworks/hadoop/target/hadoop/*";
  }

  static String entry(String nestedInTasks) {
    return "<EntryClass>com.example.hadoop.Tasks." + nestedInTasks + "</EntryClass>";
  }

  void write(String path, String text) throws IOException {
    Files.createDirectories(app.folder.resolve(path).getParent());
    Files.writeString(app.folder.resolve(path), text);
  }

  void partition(String... rules) throws IOException {
    app.configure(rules).tryPartition("--archive", jar.toString()).succeeded();
  }

  Outcome hadoopJar(Path jobJar, List<String> options, String... arguments) {
    return hadoopJar(app.folder, client(), jobJar, options, arguments);
  }

  /** What {@code hadoop jar} runs: Hadoop's classes come before the job's. */
  static Outcome hadoopJar(
      Path folder, String classPath, Path jobJar, List<String> options, String... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                App.jdkTool("java"), "-XX:+UseSerialGC", App.NATIVE_ACCESS, "-Dgenet.cache=cache"));
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, "org.apache.hadoop.util.RunJar", jobJar.toString()));
    command.addAll(List.of(arguments));
    return Outcome.of(new ProcessBuilder(command).directory(folder.toFile()));
  }

  Outcome local(Path jobJar, String... arguments) {
    return hadoopJar(
        jobJar,
        List.of("-XX:TieredStopAtLevel=1", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn"),
        Stream.concat(Stream.of(MAIN), Stream.of(arguments)).toArray(String[]::new));
  }
}
