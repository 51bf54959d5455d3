package dev.genet.internal.cli;

import dev.genet.internal.attestation.Policy;
import dev.genet.internal.attestation.TcbStatus;
import dev.genet.internal.model.BadInputException;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which quotes are good enough. */
final class PolicyOptions {
  @Option(names = "--mrenclave", paramLabel = "HEX", description = "The expected enclave.")
  private @Nullable String mrenclave;

  @Option(names = "--mrsigner", paramLabel = "HEX", description = "The expected signer.")
  private @Nullable String mrsigner;

  @Option(names = "--product", paramLabel = "N", description = "The signer's expected product.")
  private @Nullable Integer product;

  @Option(
      names = "--min-svn",
      paramLabel = "N",
      description = "The enclave's least security version.")
  private int leastSvn;

  @Option(
      names = "--min-tcb-evaluation",
      paramLabel = "N",
      description = "The collateral's least TCB evaluation data number.")
  private int leastTcbEvaluation;

  @Option(
      names = "--accept-tcb",
      paramLabel = "STATUS",
      split = ",",
      description = "A status to accept beside UpToDate.")
  private Set<TcbStatus> alsoAccepted = new HashSet<>();

  @Option(
      names = "--insecure-allow-debug",
      description = "Accepts an enclave whose memory the host can read.")
  private boolean allowDebug;

  boolean namesAnEnclave() {
    return mrenclave != null || mrsigner != null;
  }

  Policy policy(String command) {
    if (!namesAnEnclave()) {
      throw new BadInputException(
          command,
          "needs --mrenclave or --mrsigner: anyone can get a genuine quote of an enclave of their own. [GEN810]");
    }
    if (alsoAccepted.contains(TcbStatus.Revoked)) {
      throw new BadInputException(
          "--accept-tcb",
          "cannot be Revoked: such a platform's keys may be known. Leave it out. [GEN810]");
    }
    return new Policy(
        digest("--mrenclave", mrenclave),
        digest("--mrsigner", mrsigner),
        product,
        leastSvn,
        leastTcbEvaluation,
        alsoAccepted,
        allowDebug);
  }

  private static @Nullable String digest(String option, @Nullable String typed) {
    String digits = typed == null ? null : typed.strip().replaceFirst("^0[xX]", "");
    if (digits != null && !digits.matches("\\p{XDigit}{64}")) {
      throw new BadInputException(
          option, "is no measurement. Give 64 hexadecimal digits. [GEN810]");
    }
    return digits;
  }
}
