package dev.genet.internal.model.plan;

import dev.genet.internal.model.Diagnostic;
import java.util.List;

/**
 * All that the analysis decided. The later stages read only this and class bytes. Equal inputs give
 * equal plans, and {@link #toString} is the text that {@code genet plan} prints.
 *
 * @param warnings in the order of the checks. An error leaves no plan.
 */
public record Plan(
    Rules rules,
    Capabilities capabilities,
    TaintPolicy taint,
    Logging logging,
    Schema boundary,
    InputProfiles inputs,
    HostSide host,
    KeptCode enclave,
    JdkNeeds jdk,
    List<Diagnostic> warnings) {
  public Plan {
    warnings = List.copyOf(warnings);
  }

  @Override
  public String toString() {
    return PlanText.of(this);
  }
}
