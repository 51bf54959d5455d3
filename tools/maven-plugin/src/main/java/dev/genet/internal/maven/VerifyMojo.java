package dev.genet.internal.maven;

import dev.genet.internal.audit.Demands;
import dev.genet.internal.audit.Difference;
import dev.genet.internal.audit.Enclave;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Checks the output folder's signature and every digest, and holds the enclave to a budget. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class VerifyMojo extends GenetMojo {
  /** A file with the certificate that must have signed the folder. */
  @Parameter(property = "genet.signer")
  private @Nullable File signer;

  /** Refuses a development key and insecure options. */
  @Parameter(property = "genet.release", defaultValue = "false")
  private boolean release;

  /** The most classes of the application and its libraries that the enclave may keep. */
  @Parameter(property = "genet.maxClasses")
  private @Nullable Integer maxClasses;

  /** The same for methods. */
  @Parameter(property = "genet.maxMethods")
  private @Nullable Integer maxMethods;

  /** An earlier output folder. Nothing may have entered or been loosened since. */
  @Parameter(property = "genet.baseline")
  private @Nullable File baseline;

  @Override
  void run() {
    Demands.Finding finding =
        new Demands(signer == null ? null : signer.toPath(), release, null, null)
            .check(existingOutput());
    List<String> problems = new ArrayList<>(finding.problems());
    if (problems.isEmpty() && (maxClasses != null || maxMethods != null || baseline != null)) {
      Enclave enclave = Enclave.open(output.toPath());
      overBudget("classes", enclave.classCount(), maxClasses, "maxClasses")
          .ifPresent(problems::add);
      overBudget("methods", enclave.methodCount(), maxMethods, "maxMethods")
          .ifPresent(problems::add);
      Difference difference =
          baseline == null ? null : Difference.between(Enclave.open(baseline.toPath()), enclave);
      if (difference != null && difference.hasGrown()) {
        Outline.text(difference).forEach(getLog()::error);
        problems.add(
            "The enclave has grown since " + baseline + ". Undo that, or make it the baseline.");
      }
    }
    if (!problems.isEmpty()) {
      throw new BadInputException(output, String.join(" ", problems));
    }
    finding.summary().forEach(getLog()::info);
  }

  private static Optional<String> overBudget(
      String what, long count, @Nullable Integer most, String parameter) {
    return most == null || count <= most
        ? Optional.empty()
        : Optional.of(
            "The enclave keeps "
                + count
                + " "
                + what
                + ", and "
                + parameter
                + " is "
                + most
                + ". See genet why for what brings them in, or raise it.");
  }
}
