package dev.genet.internal.partitioner;

import com.google.common.collect.Sets;
import dev.genet.internal.jvm.ClassLibrary;
import dev.genet.internal.jvm.FolderDigests;
import dev.genet.internal.jvm.Grants;
import dev.genet.internal.jvm.NativeLibraries;
import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.classpath.ClassPath;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Application;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.link.JdkLinker;
import dev.genet.internal.partitioner.link.LinkedJdk;
import dev.genet.internal.partitioner.pack.Background;
import dev.genet.internal.partitioner.pack.EnclaveJar;
import dev.genet.internal.partitioner.pack.HostJar;
import dev.genet.internal.partitioner.pack.OutputFolder;
import dev.genet.internal.partitioner.pack.PackedLibrary;
import dev.genet.internal.partitioner.plan.Planner;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.report.JdkChapter;
import dev.genet.internal.partitioner.report.Provenance;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.report.ReportFiles;
import dev.genet.internal.partitioner.report.Reporter;
import dev.genet.internal.partitioner.report.Why;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.taint.Tracking;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The pipeline behind both front ends. It keeps no state between runs. */
public final class Partitioner {
  private Partitioner() {}

  /**
   * Writes the output folder, or leaves it as it was.
   *
   * @param progress hears of each stage as it begins
   * @throws BadInputException with every error that the failing stage found
   */
  public static Result run(Request request, Consumer<String> progress) {
    Diagnostics diagnostics = new Diagnostics();
    progress.accept("Reading the configuration and the class path");
    try (Cache cache = request.cache().forOneBuild();
        JdkImage jdk = new JdkImage(request.jdk());
        Container runtime = ClassPath.openRuntime();
        ClassPath classPath =
            ClassPath.open(request.classPath(), OutputFolder::isGenets, diagnostics)) {
      Application application =
          Application.read(
              request.configuration(), new Program(classPath, jdk, runtime), diagnostics);
      Program program = application.program();
      Configuration configuration = application.configuration();
      BackendFiles backend = new BackendFiles(Capabilities.of(configuration), request);
      try (OutputFolder output = OutputFolder.open(request.output());
          Background<JdkSurvey> survey = new Background<>(() -> surveyOf(jdk, runtime, cache))) {
        FolderDigests digests = new FolderDigests(output.draft());
        Report report =
            build(
                program,
                survey,
                configuration,
                backend,
                request,
                cache,
                output.draft(),
                digests,
                diagnostics,
                progress);
        SortedMap<String, String> files = digests.ofAll();
        output.publish();
        Stream<Path> read = classPath.sought().stream();
        return new Result(
            Result.summaryOf(report),
            report.warnings(),
            Stream.of(
                    read,
                    configuration.nativeLibraries().values().stream(),
                    backend.inputs().stream())
                .flatMap(some -> some)
                .toList(),
            files);
      }
    } catch (IOException | UncheckedIOException e) {
      throw new BadInputException(
          request.output(),
          "cannot be written (" + e + "). Check the path, its permissions and the free space.");
    }
  }

  /** Analyses as a build does, and writes no output. */
  public static Plan plan(Path configuration, List<Path> paths, Path jdkHome, Cache shared)
      throws IOException {
    Diagnostics diagnostics = new Diagnostics();
    try (Cache cache = shared.forOneBuild();
        JdkImage jdk = new JdkImage(jdkHome);
        Container runtime = ClassPath.openRuntime();
        ClassPath classPath = ClassPath.open(paths, OutputFolder::isGenets, diagnostics)) {
      Application application =
          Application.read(configuration, new Program(classPath, jdk, runtime), diagnostics);
      return Planner.plan(application.program(), application.configuration(), cache, diagnostics);
    }
  }

  private static Report build(
      Program program,
      Background<JdkSurvey> survey,
      Configuration configuration,
      BackendFiles backend,
      Request request,
      Cache cache,
      Path folder,
      FolderDigests digests,
      Diagnostics diagnostics,
      Consumer<String> progress)
      throws IOException {
    SigningKey key = request.key();
    progress.accept("Finding what each side can reach, and what the host passes");
    Planner.WithPartition planned =
        Planner.withPartition(program, configuration, cache, diagnostics);
    Plan plan = planned.plan();
    Partition partition = planned.partition();

    progress.accept("Generating proxies and shredding");
    Generated generated = Generated.from(plan, program);

    progress.accept("Shredding the JDK");
    EnclaveApplication application =
        new EnclaveApplication(plan, program, generated.ofEnclave(), survey.result());
    LinkedJdk jdk =
        new JdkLinker(
                program.jdk(), program.runtime(), survey.result(), application.demand(), cache)
            .link();

    progress.accept("Packing enclave.jar");
    PackedLibrary library = pack(jdk.library(), program.jdk(), configuration, cache);
    EnclaveJar jar =
        new EnclaveJar(
            program,
            plan.enclave(),
            application.weave(generated.shredded()),
            application.weave(generated.standIns()),
            jdk.layer(),
            generated.boundary(),
            generated.profiles());
    Grants grants =
        new Grants(
            plan.capabilities(),
            Sets.union(jdk.layer().capabilities(), application.capabilities()));
    List<byte[]> bundled = partition.enclave().bundledLibraries(program);
    List<String> options =
        plan.taint().isOn()
            ? Tracking.jvmOptions(program.jdk().target(), configuration.jvm())
            : List.of();

    progress.accept("Laying out the runtime");
    Report report;
    try (Background<Report.Housing> enclave =
        new Background<>(
            () -> {
              jar.write(folder.resolve("enclave.jar"), library, key);
              RuntimeImage.write(
                  folder.resolve("runtime"),
                  program.runtime(),
                  program.jdk(),
                  plan.capabilities(),
                  library.image(),
                  bundled,
                  options);
              Report.Housing housing = backend.write(folder, digests, grants);
              digests.ofEnclave();
              return housing;
            })) {
      progress.accept("Writing the report and signing");
      Report.Housing housed =
          backend.measures() ? enclave.result() : backend.describe(grants, null);
      Reporter.Linked linked =
          new Reporter.Linked(
              JdkChapter.of(jdk.account()),
              Why.byName(application.askedBy()),
              Stream.concat(
                      jdk.layer().withoutModel().stream(), application.withoutModel().stream())
                  .sorted()
                  .distinct()
                  .toList(),
              NativeLibraries.ofSystem(program.jdk(), plan.capabilities()),
              diagnostics.warnings());
      Report.Signer signer = new Report.Signer(key.subject(), key.fingerprint(), key.development());
      report = Reporter.of(plan, program, cache, linked, signer, housed);
      ReportFiles.write(
          folder, report, Provenance.of(plan, program, cache, request.coordinates(), housed));
      enclave.result();
    }
    HostJar.write(
        folder, digests.ofEnclave(), plan, program, generated.proxies(), generated.boundary(), key);
    DigestList.write(folder, digests, key);
    return report;
  }

  private static PackedLibrary pack(
      ClassLibrary library, JdkImage jdk, Configuration configuration, Cache cache)
      throws IOException {
    Key key =
        PackedLibrary.keyOn(PackedLibrary.keyOf(library), jdk.home(), configuration.jvm(), cache);
    PackedLibrary packed = cache.find(key, PackedLibrary.FORMAT);
    if (packed == null) {
      packed = PackedLibrary.of(library, jdk, configuration.jvm());
      cache.put(key, PackedLibrary.FORMAT, packed);
    }
    return packed;
  }

  private static JdkSurvey surveyOf(JdkImage jdk, Container runtime, Cache cache) {
    Key key = Key.of("survey").with(cache.isOn() ? cache.digestOfJdk(jdk.home()) : "");
    return cache.get(key, JdkSurvey.FORMAT, () -> JdkSurvey.of(jdk, runtime));
  }
}
