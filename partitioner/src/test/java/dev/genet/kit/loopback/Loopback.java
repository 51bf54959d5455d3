package dev.genet.kit.loopback;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.plan.Planner;
import dev.genet.kit.Project;
import dev.genet.kit.program.Programs;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A partitioned program that runs in this JVM. Rules are as {@link Project#xml} takes them. */
public final class Loopback {
  private final Project project;
  private final Path folder;
  private final Path output;
  private final Plan plan;

  /** What a run printed, and how it ended. */
  public record Run(int status, String out, String err, boolean startedAnEnclave) {
    /** Returns standard output. */
    public String succeeded() {
      assertThat(status).as("%s%s", out, err).isZero();
      return out;
    }
  }

  /** Writes below {@code scratch}, which many may share. */
  public Loopback(Path scratch, Project project, String... rules) throws IOException {
    this.project = project;
    folder = Files.createTempDirectory(scratch, "loopback");
    output = Files.createDirectory(folder.resolve("out"));
    Diagnostics diagnostics = new Diagnostics();
    try (ClassPath classPath =
        ClassPath.open(project.classPath(), Programs.JDK.target(), any -> false, diagnostics)) {
      Application application =
          Application.read(
              project.configure(rules),
              new Program(classPath, Programs.JDK, Programs.RUNTIME),
              diagnostics);
      plan =
          Planner.plan(application.program(), application.configuration(), Cache.NONE, diagnostics);
      LoopbackFolder.write(output, plan, application.program());
    }
  }

  public Plan plan() {
    return plan;
  }

  public Path hostJar() {
    return output.resolve("host.jar");
  }

  public Run plain(String... arguments) throws IOException {
    return run(SimulatedProcess.RUNTIME, arguments);
  }

  /** The host has the project's classes as they are now, even if they changed since the build. */
  public Run partitioned(String... arguments) throws IOException {
    return run(hostJar(), arguments);
  }

  /** Runs plain and with an enclave, requires the same output, and returns it. */
  public String same(String... arguments) throws IOException {
    Run plain = plain(arguments);
    assertThat(plain.succeeded()).isNotEmpty();
    Run partitioned = partitioned(arguments);
    assertThat(partitioned.succeeded().lines())
        .containsExactlyElementsOf(plain.out().lines().toList());
    assertThat(partitioned.err()).isEqualTo(plain.err());
    assertThat(partitioned.startedAnEnclave()).as("An enclave ran").isTrue();
    return plain.out();
  }

  private Run run(Path first, String... arguments) throws IOException {
    List<Path> classPath = new ArrayList<>(List.of(first));
    for (Path entry : project.classPath()) {
      classPath.add(entry.getFileSystem() == FileSystems.getDefault() ? entry : onDisk(entry));
    }
    SimulatedProcess host =
        new SimulatedProcess(Thread.currentThread().getThreadGroup(), classPath);
    host.startMain(project.mainClass(), arguments);
    return new Run(
        host.awaitStatus(),
        host.out.toString(UTF_8),
        host.err.toString(UTF_8),
        host.startedAnEnclave());
  }

  private Path onDisk(Path classes) throws IOException {
    Path copy = Files.createTempDirectory(folder, "classes");
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.skip(1).toList()) {
        Files.copy(file, copy.resolve(classes.relativize(file).toString()));
      }
    }
    return copy;
  }
}
