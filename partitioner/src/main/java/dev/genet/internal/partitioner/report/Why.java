package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Symbol;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why the application asks for an item of the JDK. {@code by} is null for a rule. */
public record Why(String kind, @Nullable String by) {
  /** By the names in reports. Of two items with one such name, the first in order counts. */
  public static Map<String, Why> byName(Map<Symbol, Edge> reasons) {
    Map<String, Why> named = new HashMap<>();
    reasons.forEach(
        (item, reason) ->
            named.putIfAbsent(
                item.toString(), new Why(reason.kind(), Objects.toString(reason.by(), null))));
    return named;
  }
}
