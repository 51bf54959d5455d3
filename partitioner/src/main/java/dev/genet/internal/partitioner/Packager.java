package dev.genet.internal.partitioner;

import com.google.common.collect.Sets;
import dev.genet.internal.jvm.FolderDigests;
import dev.genet.internal.jvm.Grants;
import dev.genet.internal.jvm.NativeLibraries;
import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.demand.EnclaveApplication;
import dev.genet.internal.partitioner.pack.Background;
import dev.genet.internal.partitioner.pack.EnclaveJar;
import dev.genet.internal.partitioner.pack.HostJar;
import dev.genet.internal.partitioner.pack.WholeJars;
import dev.genet.internal.partitioner.report.Provenance;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.report.ReportFiles;
import dev.genet.internal.partitioner.report.Reporter;
import dev.genet.internal.partitioner.sign.DigestList;
import dev.genet.internal.partitioner.sign.SigningKey;
import dev.genet.internal.taint.Tracking;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes and signs the files of an output folder: the runtime, enclave.jar and the report side by
 * side.
 */
final class Packager {
  private final Compiled compiled;
  private final Plan plan;
  private final Program program;
  private final Cache cache;
  private final Request request;
  private final BackendFiles backend;
  private final Grants grants;

  Packager(Compiled compiled, Inputs inputs, Request request, BackendFiles backend) {
    this.compiled = compiled;
    this.request = request;
    this.backend = backend;
    plan = compiled.plan();
    program = inputs.program;
    cache = inputs.cache;
    grants =
        new Grants(
            plan.capabilities(),
            Sets.union(
                compiled.jdk().layer().capabilities(), compiled.application().capabilities()));
  }

  Report write(Path folder, FolderDigests digests, Consumer<String> progress) throws IOException {
    Generated generated = compiled.generated();
    progress.accept("Laying out the runtime");
    List<byte[]> bundled = plan.enclave().bundledLibraries(program.classPath());
    WholeJars whole = WholeJars.of(plan.enclave(), program);
    try (Background<Path> runtime = new Background<>(() -> writeRuntime(folder, bundled, whole))) {
      progress.accept("Packing enclave.jar");
      EnclaveJar jar =
          new EnclaveJar(
              program,
              plan,
              compiled.classes(),
              compiled.added(),
              compiled.jdk().layer(),
              generated.boundary(),
              generated.profiles());
      try (Background<Report.Housing> enclave =
          new Background<>(() -> writeEnclave(folder, jar, runtime, digests))) {
        progress.accept("Writing the report and signing");
        Report report =
            writeReport(
                folder, backend.measures() ? enclave.result() : backend.describe(grants, null));
        enclave.result();
        HostJar.write(
            folder, digests.ofEnclave(), plan, program, generated.ofHost(), request.key());
        DigestList.write(folder, digests, request.key());
        return report;
      }
    }
  }

  /** It parses no class, since the program is for one thread. */
  private Path writeRuntime(Path folder, List<byte[]> bundled, WholeJars whole) throws IOException {
    Path runtime = folder.resolve("runtime");
    RuntimeImage.write(
        runtime,
        program.runtime(),
        program.jdk(),
        plan.capabilities(),
        compiled.jdk().library().image(),
        bundled,
        plan.taint().isOn()
            ? Tracking.jvmOptions(program.jdk().target(), plan.capabilities().jvm())
            : List.of());
    whole.copyTo(runtime);
    return runtime;
  }

  /** Nor does this. */
  private Report.Housing writeEnclave(
      Path folder, EnclaveJar jar, Background<Path> runtime, FolderDigests digests)
      throws IOException {
    jar.write(folder.resolve("enclave.jar"), compiled.jdk().library(), request.key());
    runtime.result();
    Report.Housing housing = backend.write(folder, digests, grants);
    // While the report is still being written.
    digests.ofEnclave();
    return housing;
  }

  private Report writeReport(Path folder, Report.Housing housing) throws IOException {
    EnclaveApplication application = compiled.application();
    Reporter.Linked linked =
        new Reporter.Linked(
            compiled.jdk().chapter(),
            application.askedBy(),
            Stream.concat(
                    compiled.jdk().layer().withoutModel().stream(),
                    application.withoutModel().stream())
                .sorted()
                .distinct()
                .toList(),
            NativeLibraries.ofSystem(program.jdk(), plan.capabilities()),
            compiled.added().values(),
            plan.warnings());
    SigningKey key = request.key();
    Reporter.Account account =
        Reporter.of(
            plan,
            program,
            cache,
            linked,
            new Report.Signer(key.subject(), key.fingerprint(), key.development()),
            housing);
    ReportFiles.write(
        folder,
        account,
        Provenance.of(plan, program, cache, request.coordinates(), request.revision(), housing));
    return account.report();
  }
}
