package dev.genet.internal.maven;

import dev.genet.internal.audit.FolderVerifier;
import dev.genet.internal.audit.Verdict;
import dev.genet.internal.model.BadInputException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;

/** Checks the output folder's signature and every digest. */
@Mojo(name = "verify", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class VerifyMojo extends GenetMojo {
  @Override
  void run() {
    Verdict verdict = FolderVerifier.verify(existingOutput());
    if (!verdict.problems().isEmpty()) {
      throw new BadInputException(
          output, String.join(" ", verdict.problems()) + " Run the partition goal again.");
    }
    getLog().info(verdict.summary());
  }
}
