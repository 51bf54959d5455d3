package dev.genet.internal.model.plan;

import dev.genet.internal.model.config.TaintRules;
import java.util.List;

/** The {@link TaintRules}, by names. */
public record TaintPolicy(
    TaintRules.Mode mode,
    boolean namesSources,
    List<Symbol> secrets,
    boolean byDefault,
    List<Symbol> declassifiers) {
  public static TaintPolicy of(TaintRules rules) {
    return new TaintPolicy(
        rules.mode(),
        rules.namesSources(),
        Symbol.ofAll(rules.secrets()),
        rules.byDefault(),
        Symbol.ofAll(rules.declassifiers()));
  }

  public boolean isOn() {
    return mode != TaintRules.Mode.OFF;
  }
}
