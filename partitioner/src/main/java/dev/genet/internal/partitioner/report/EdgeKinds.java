package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.Cause;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** Numbers the reasons in a report. The plain causes come first, and are the same in each. */
final class EdgeKinds {
  private final Map<String, Integer> numbers = new LinkedHashMap<>();

  EdgeKinds() {
    for (Cause cause : Cause.values()) {
      numbers.put(cause.toString(), cause.ordinal());
    }
  }

  int numberOf(String kind) {
    numbers.putIfAbsent(kind, numbers.size());
    return numbers.getOrDefault(kind, 0);
  }

  Collection<String> all() {
    return numbers.keySet();
  }
}
