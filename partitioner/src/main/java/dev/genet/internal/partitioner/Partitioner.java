package dev.genet.internal.partitioner;

import dev.genet.internal.jvm.FolderDigests;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.link.JdkLinker;
import dev.genet.internal.partitioner.pack.Background;
import dev.genet.internal.partitioner.pack.OutputFolder;
import dev.genet.internal.partitioner.report.Report;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Strings the stages together: load, lower, analyse, plan, generate, link, package. Those that do
 * not depend on each other run side by side.
 */
public final class Partitioner {
  private Partitioner() {}

  /**
   * Writes the output folder, or leaves it as it was.
   *
   * @param progress hears of each stage as it begins, from one thread at a time
   * @throws BadInputException with every error that the failing stage found
   */
  public static Result run(Request request, Consumer<String> progress) {
    progress.accept("Reading the configuration and the class path");
    try (Inputs inputs =
        new Inputs(request.configuration(), request.classPath(), request.jdk(), request.cache())) {
      BackendFiles backend = new BackendFiles(Capabilities.of(inputs.configuration), request);
      try (OutputFolder output = OutputFolder.open(request.output())) {
        FolderDigests digests = new FolderDigests(output.draft());
        Report report =
            new Packager(compile(inputs, progress), inputs, request, backend)
                .write(output.draft(), digests, progress);
        SortedMap<String, String> files = digests.ofAll();
        output.publish();
        return new Result(
            Result.summaryOf(report),
            report.warnings(),
            Stream.concat(inputs.paths(), backend.inputs().stream()).toList(),
            files);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          request.output(),
          "cannot be written ("
              + e
              + "). Check the path, its permissions and the free space. [GEN401]");
    }
  }

  /** Analyses as a build does, and writes no output. */
  public static Plan plan(Path configuration, List<Path> classPath, Path jdk, Cache cache)
      throws IOException {
    try (Inputs inputs = new Inputs(configuration, classPath, jdk, cache)) {
      return inputs.plan();
    }
  }

  private static Compiled compile(Inputs inputs, Consumer<String> progress) throws IOException {
    Program program = inputs.program;
    try (Background<JdkSurvey> survey = new Background<>(inputs::survey)) {
      progress.accept("Finding what each side can reach, and what the host passes");
      Plan plan = inputs.plan();

      progress.accept("Generating proxies and shredding");
      Generated generated = Generated.from(plan, program);
      EnclaveApplication application =
          new EnclaveApplication(plan, program, generated.ofEnclave(), survey.result());

      progress.accept("Linking the JDK");
      try (Background<PackedJdk> jdk =
          new Background<>(
              () ->
                  PackedJdk.of(
                      new JdkLinker(
                          program.jdk(),
                          program.runtime(),
                          survey.result(),
                          application.demand(),
                          inputs.cache),
                      program.jdk(),
                      plan.capabilities().jvm(),
                      inputs.cache,
                      () -> progress.accept("Shredding the JDK")))) {
        return new Compiled(
            plan,
            generated,
            application,
            application.weave(generated.shredded()),
            application.weave(generated.added()),
            jdk.result());
      }
    }
  }
}
