package dev.genet.internal.cli;

import dev.genet.internal.attestation.Attestation;
import dev.genet.internal.attestation.Collateral;
import dev.genet.internal.attestation.Policy;
import dev.genet.internal.attestation.QuoteRefusedException;
import dev.genet.internal.attestation.QuoteVerifier;
import dev.genet.internal.attestation.Report;
import dev.genet.internal.audit.Outline;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "verify-quote", description = "Checks an Intel SGX quote, offline.")
final class VerifyQuoteCommand extends AuditCommand {
  @Option(
      names = "--quote",
      required = true,
      paramLabel = "FILE",
      description = "A DCAP quote of version 3, 4 or 5.")
  private Path quote;

  @Option(
      names = "--collateral",
      required = true,
      paramLabel = "PATH",
      description = "Intel's collateral: a JSON file or a folder.")
  private Path collateral;

  @Mixin private InstantOption at;

  @Mixin private PolicyOptions expected;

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
          "TCB evaluation data number: " + attestation.tcbEvaluationDataNumber(),
          "Advisories: " + (advisories.isEmpty() ? "none" : String.join(", ", advisories)),
          "FMSPC: " + attestation.fmspc(),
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
    Finding finding = judge(expected.policy("verify-quote"), at.instant());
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
}
