package dev.genet.internal.partitioner;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.jvm.GramineImage;
import dev.genet.internal.jvm.JailPolicy;
import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Mount;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.sign.SgxKey;
import dev.genet.internal.partitioner.sign.SigningKeys;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The back end's part of a build. Making it finds what is missing before any long work. */
final class Housing {
  private final Confinement confinement;
  private final JailPolicy policy;
  private final @Nullable SgxKey sgxKey;
  private final boolean developmentSgxKey;
  private final Path jvm;
  private List<Path> ofTheSystem = List.of();

  Housing(Configuration configuration, Request request) {
    confinement = configuration.confinement();
    Gramine gramine = GramineImage.installationFor(confinement.backend());
    sgxKey =
        confinement.backend() == Backend.SGX
            ? SgxKey.in(SigningKeys.forSgx(request.sgxKey()))
            : null;
    policy =
        new JailPolicy(
            configuration,
            gramine,
            Bytes.sha256(request.key().chain().get(0).getPublicKey().getEncoded()),
            sgxKey == null ? null : sgxKey.mrsigner(),
            FileDigests.ofTrusted(confinement.mounts()));
    developmentSgxKey = request.sgxKey() == null;
    jvm = RuntimeImage.jvmLibrary(request.jdk(), configuration.jvm());
  }

  /** The files whose change calls for a new build. */
  Stream<Path> inputs() {
    return Stream.of(
            confinement.mounts().stream().map(Mount::source).filter(Objects::nonNull),
            Stream.ofNullable(policy.gramine()).map(Gramine::home),
            Stream.ofNullable(sgxKey).map(SgxKey::file),
            ofTheSystem.stream(),
            Stream.of(jvm))
        .flatMap(some -> some);
  }

  /** enclave.jar and the rest of {@code runtime/} must be there. */
  Report.Housing write(Path folder, EnclaveCode code) throws IOException {
    policy.write(folder.resolve("runtime"), code.library(), code.classes().values());
    Gramine gramine = policy.gramine();
    Report.Sgx sgx = null;
    if (gramine != null) {
      ofTheSystem = GramineImage.write(folder, policy, gramine);
      if (sgxKey != null) {
        String mrenclave = GramineImage.sign(folder, gramine, sgxKey.file());
        sgx = new Report.Sgx(mrenclave, sgxKey.mrsigner(), developmentSgxKey);
      }
    }
    return new Report.Housing(
        gramine == null ? null : gramine.version,
        sgx,
        confinement.product(),
        confinement.securityVersion(),
        confinement.mounts().stream().map(Mount::toString).toList());
  }
}
