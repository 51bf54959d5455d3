package dev.genet.internal.maven;

import dev.genet.internal.audit.Budget;
import dev.genet.internal.audit.Demands;
import dev.genet.internal.model.BadInputException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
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

  /** The most classes, the JDK's included, that the enclave may keep. */
  @Parameter(property = "genet.maxClasses")
  private @Nullable Integer maxClasses;

  /** The same for methods. */
  @Parameter(property = "genet.maxMethods")
  private @Nullable Integer maxMethods;

  /** An earlier output folder. Nothing may have entered or been loosened since. */
  @Parameter(property = "genet.baseline")
  private @Nullable File baseline;

  /** Nothing may have changed since the baseline either. */
  @Parameter(property = "genet.failOnChange", defaultValue = "false")
  private boolean failOnChange;

  @Override
  void run() {
    Demands.Finding finding =
        new Demands(pathOf(signer), release, null, null).check(existingOutput());
    List<String> problems = new ArrayList<>(finding.problems());
    if (problems.isEmpty()) {
      problems.addAll(
          new Budget(maxClasses, maxMethods, pathOf(baseline), failOnChange)
              .problemsOf(output.toPath(), getLog()::error));
    }
    if (!problems.isEmpty()) {
      throw new BadInputException(output, String.join(" ", problems));
    }
    finding.summary().forEach(getLog()::info);
  }
}
