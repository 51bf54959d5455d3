package dev.genet.internal.attestation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Decides whether a quote comes from the enclave that the owner expects.
 *
 * @param collaterals one for each kind of platform. Intel renews them monthly, so they are asked
 *     for anew each time
 */
public record QuoteJudge(
    QuoteVerifier verifier, Supplier<List<Collateral>> collaterals, Policy policy) {
  /** Throws {@link QuoteRefusedException} unless it is genuine and meets the policy. */
  Report accept(byte[] untrustedQuote, Instant at) {
    List<String> reasons = new ArrayList<>();
    for (Collateral collateral : collaterals.get()) {
      Attestation genuine;
      try {
        genuine = verifier.verify(untrustedQuote, collateral, at);
      } catch (QuoteRefusedException e) {
        reasons.add(String.valueOf(e.getMessage()));
        continue;
      }
      List<String> objections = policy.objectionsTo(genuine);
      QuoteRefusedException.require(objections.isEmpty(), String.join(" ", objections));
      return genuine.enclave();
    }
    throw new QuoteRefusedException(String.join(" ", reasons.stream().distinct().toList()));
  }
}
