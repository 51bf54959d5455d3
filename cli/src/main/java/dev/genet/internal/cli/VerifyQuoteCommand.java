package dev.genet.internal.cli;

import dev.genet.internal.attestation.Attestation;
import dev.genet.internal.attestation.Collateral;
import dev.genet.internal.attestation.Policy;
import dev.genet.internal.attestation.QuoteRefusedException;
import dev.genet.internal.attestation.QuoteVerifier;
import dev.genet.internal.attestation.Report;
import dev.genet.internal.attestation.TcbStatus;
import dev.genet.internal.audit.Outline;
import dev.genet.internal.model.BadInputException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "verify-quote", description = "Checks an Intel SGX quote, offline.")
final class VerifyQuoteCommand extends AuditCommand {
  @Option(
      names = "--quote",
      required = true,
      paramLabel = "FILE",
      description = "A DCAP quote of version 3.")
  private Path quote;

  @Option(
      names = "--collateral",
      required = true,
      paramLabel = "PATH",
      description = "Intel's collateral: a JSON file or a folder.")
  private Path collateral;

  @Option(
      names = "--at",
      paramLabel = "INSTANT",
      description = "When it must be valid, such as 2025-07-01T00:00:00Z. By default, now.")
  private @Nullable String at;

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
      names = "--accept-tcb",
      paramLabel = "STATUS",
      split = ",",
      description = "A status to accept beside UpToDate.")
  private Set<TcbStatus> alsoAccepted = new HashSet<>();

  @Option(
      names = "--insecure-allow-debug",
      description = "Accepts an enclave whose memory the host can read.")
  private boolean allowDebug;

  /** Only a genuine quote has an attestation. */
  record Finding(boolean accepted, @Nullable Attestation attestation, List<String> problems) {
    List<String> summary() {
      if (attestation == null) {
        return List.of();
      }
      Report enclave = attestation.enclave();
      List<String> advisories = attestation.advisories();
      return List.of(
          accepted
              ? "The quote is genuine, and is accepted."
              : "The quote is genuine, but is refused.",
          "TCB status: " + attestation.status(),
          "Advisories: " + (advisories.isEmpty() ? "none" : String.join(", ", advisories)),
          "MRENCLAVE: " + enclave.mrenclave(),
          "MRSIGNER: " + enclave.mrsigner(),
          "Product: " + enclave.product(),
          "Security version: " + enclave.svn(),
          "Debug: " + (enclave.debug() ? "yes" : "no"),
          "Report data: " + enclave.data());
    }
  }

  @Override
  public Integer call() {
    Finding finding = judge(policy(), instant());
    print(finding, finding::summary);
    finding
        .problems()
        .forEach(
            problem ->
                spec.commandLine().getErr().println("failed: " + Outline.printable(problem)));
    return finding.accepted() ? Genet.DONE : Genet.CHECK_FAILED;
  }

  private Finding judge(Policy policy, Instant instant) {
    try {
      Attestation attestation =
          QuoteVerifier.INTEL.verify(
              QuoteVerifier.readQuote(quote), Collateral.read(collateral), instant);
      List<String> objections = policy.objectionsTo(attestation);
      return new Finding(objections.isEmpty(), attestation, objections);
    } catch (QuoteRefusedException e) {
      return new Finding(false, null, List.of(String.valueOf(e.getMessage())));
    }
  }

  private Policy policy() {
    if (mrenclave == null && mrsigner == null) {
      throw new BadInputException(
          "verify-quote",
          "needs --mrenclave or --mrsigner: anyone can get a genuine quote of an enclave of their own.");
    }
    if (alsoAccepted.contains(TcbStatus.Revoked)) {
      throw new BadInputException(
          "--accept-tcb", "cannot be Revoked: such a platform's keys may be known. Leave it out.");
    }
    return new Policy(
        digest("--mrenclave", mrenclave),
        digest("--mrsigner", mrsigner),
        product,
        leastSvn,
        alsoAccepted,
        allowDebug);
  }

  private static @Nullable String digest(String option, @Nullable String typed) {
    String digits = typed == null ? null : typed.strip().replaceFirst("^0[xX]", "");
    if (digits != null && !digits.matches("\\p{XDigit}{64}")) {
      throw new BadInputException(option, "is no measurement. Give 64 hexadecimal digits.");
    }
    return digits;
  }

  private Instant instant() {
    try {
      return at == null ? Instant.now() : OffsetDateTime.parse(at).toInstant();
    } catch (DateTimeParseException e) {
      throw new BadInputException("--at", "is no instant. Write it as 2025-07-01T00:00:00Z.");
    }
  }
}
