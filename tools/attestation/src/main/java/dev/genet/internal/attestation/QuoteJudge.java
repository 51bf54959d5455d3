package dev.genet.internal.attestation;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Decides whether a quote comes from the enclave that the owner expects.
 *
 * @param collaterals one for each kind of platform. Intel renews them monthly, so they are asked
 *     for anew each time
 */
public record QuoteJudge(
    QuoteVerifier verifier,
    Supplier<List<Collateral>> collaterals,
    Policy policy,
    EvaluationFloor floor) {
  /** Takes note of the collateral before any quote comes, and says why some of it is useless. */
  public List<String> review() {
    Set<String> faults = new LinkedHashSet<>();
    for (Evaluation evaluation : signedCollaterals(faults).values()) {
      try {
        floor.requireReachedBy(evaluation);
      } catch (QuoteRefusedException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    return List.copyOf(faults);
  }

  /** Throws {@link QuoteRefusedException} unless it is genuine and meets the policy. */
  Report accept(byte[] untrustedQuote, Instant at) {
    PlatformKind platform = verifier.platformOf(untrustedQuote);
    Set<String> reasons = new LinkedHashSet<>();
    for (Map.Entry<Collateral, Evaluation> signed : signedCollaterals(reasons).entrySet()) {
      if (!signed.getValue().fmspc().equals(platform.fmspc())) {
        continue;
      }
      Attestation genuine;
      try {
        floor.requireReachedBy(signed.getValue());
        genuine = verifier.verify(untrustedQuote, signed.getKey(), at);
      } catch (QuoteRefusedException e) {
        reasons.add(String.valueOf(e.getMessage()));
        continue;
      }
      List<String> objections = policy.objectionsTo(genuine);
      QuoteRefusedException.require(objections.isEmpty(), String.join(" ", objections));
      return genuine.enclave();
    }
    // The owner has no other way to see the quote.
    reasons.add(
        "No collateral of the service vouches for this platform. Its own comes from genet collateral --fmspc %s --ca %s."
            .formatted(platform.fmspc(), platform.ca()));
    throw new QuoteRefusedException(String.join(" ", reasons));
  }

  /**
   * All raise the floor before any is used. Otherwise a quote that the latest evaluation refuses
   * would go on to an earlier one.
   */
  private Map<Collateral, Evaluation> signedCollaterals(Set<String> faults) {
    Map<Collateral, Evaluation> signed = new LinkedHashMap<>();
    for (Collateral collateral : collaterals.get()) {
      try {
        signed.put(collateral, verifier.evaluationOf(collateral));
      } catch (QuoteRefusedException e) {
        faults.add(String.valueOf(e.getMessage()));
      }
    }
    floor.raiseTo(List.copyOf(signed.values()));
    return signed;
  }
}
