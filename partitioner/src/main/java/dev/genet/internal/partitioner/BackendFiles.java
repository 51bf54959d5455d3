package dev.genet.internal.partitioner;

import dev.genet.internal.host.Gramine;
import dev.genet.internal.jvm.FileDigests;
import dev.genet.internal.jvm.FolderDigests;
import dev.genet.internal.jvm.GramineImage;
import dev.genet.internal.jvm.Grants;
import dev.genet.internal.jvm.JailPolicy;
import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.config.Confinement;
import dev.genet.internal.model.config.Mount;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.partitioner.report.Report;
import dev.genet.internal.partitioner.sign.SgxKey;
import dev.genet.internal.partitioner.sign.SigningKeys;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes what the back end needs: the jail's orders, and Gramine with its manifest and signature.
 * Making it finds what is missing before any long work.
 */
final class BackendFiles {
  private final Capabilities configured;
  private final @Nullable Gramine gramine;
  private final @Nullable SgxKey sgxKey;
  private final boolean developmentSgxKey;
  private final String signer;
  private final Map<Mount, SortedMap<String, String>> trusted;
  private final List<Path> inputs = new ArrayList<>();

  BackendFiles(Capabilities configured, Request request) {
    this.configured = configured;
    Confinement confinement = configured.confinement();
    gramine = GramineImage.installationFor(confinement.backend());
    sgxKey =
        confinement.backend() == Backend.SGX
            ? SgxKey.in(SigningKeys.forSgx(request.sgxKey()))
            : null;
    developmentSgxKey = request.sgxKey() == null;
    signer = Bytes.sha256(request.key().chain().get(0).getPublicKey().getEncoded());
    trusted = FileDigests.ofTrusted(confinement.mounts());

    inputs.add(RuntimeImage.jvmLibrary(request.jdk(), configured.jvm()));
    confinement.mounts().stream().map(Mount::source).filter(Objects::nonNull).forEach(inputs::add);
    if (gramine != null) {
      inputs.add(gramine.home());
      inputs.addAll(GramineImage.commandsOnThePath());
    }
    if (sgxKey != null) {
      inputs.add(sgxKey.file());
    }
  }

  /** The files whose change calls for a new build. */
  List<Path> inputs() {
    return inputs;
  }

  /** Whether the report has a measurement, and so must wait for the whole enclave. */
  boolean measures() {
    return sgxKey != null;
  }

  /** enclave.jar and the rest of {@code runtime/} must be there. */
  Report.Housing write(Path folder, FolderDigests digests, Grants grants) throws IOException {
    JailPolicy policy =
        new JailPolicy(grants, gramine, signer, sgxKey == null ? null : sgxKey.mrsigner(), trusted);
    policy.write(folder.resolve("runtime"));
    if (gramine != null) {
      inputs.addAll(GramineImage.write(folder, digests, policy, gramine));
      if (sgxKey != null) {
        String mrenclave = GramineImage.sign(folder, gramine, sgxKey.file());
        return describe(grants, new Report.Sgx(mrenclave, sgxKey.mrsigner(), developmentSgxKey));
      }
    }
    return describe(grants, null);
  }

  Report.Housing describe(Grants grants, Report.@Nullable Sgx sgx) {
    return new Report.Housing(
        gramine == null ? null : gramine.version,
        sgx,
        configured.confinement().product(),
        configured.confinement().securityVersion(),
        grants.mounts().stream().map(Mount::toString).toList(),
        grants.uses().stream().map(Object::toString).toList());
  }
}
