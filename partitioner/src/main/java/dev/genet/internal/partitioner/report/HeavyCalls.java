package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds the steps from one library into another, or into the JDK, beneath which the most code was
 * first found.
 */
final class HeavyCalls {
  private static final int MOST = 10;

  private HeavyCalls() {}

  static List<Report.HeavyCall> of(
      Program program, ReasonForest<Symbol> application, JdkChapter jdk, Map<String, Why> demands) {
    List<Report.HeavyCall> calls = new ArrayList<>();
    Set<String> methods = new HashSet<>();
    for (ReasonForest.Node<Symbol> node : application.nodes) {
      if (node.item.isMethod()) {
        methods.add(node.name);
      }
      ReasonForest.Node<Symbol> from = node.parent;
      if (from != null
          && node.methods > 0
          && from.item.isMethod()
          && program.containerOf(from.item.owner()) != program.containerOf(node.item.owner())) {
        calls.add(new Report.HeavyCall(from.name, node.name, node.methods));
      }
    }
    // One demand may follow from another, as a static initializer does from a call.
    Set<String> demanded = new HashSet<>();
    jdk.demanded().forEach(item -> demanded.add(item.name()));
    Map<String, Integer> weights = new TreeMap<>();
    for (JdkChapter.Demanded item : jdk.demanded()) {
      String first = item.name();
      Set<String> seen = new HashSet<>();
      while (demanded.contains(askerOf(first, demands)) && seen.add(first)) {
        first = askerOf(first, demands);
      }
      weights.merge(first, item.methods(), Integer::sum);
    }
    weights.forEach(
        (item, weight) -> {
          if (weight > 0 && methods.contains(askerOf(item, demands))) {
            calls.add(new Report.HeavyCall(askerOf(item, demands), item, weight));
          }
        });
    calls.sort(
        Comparator.comparingInt(Report.HeavyCall::methods)
            .reversed()
            .thenComparing(Report.HeavyCall::to));
    return List.copyOf(calls.subList(0, Math.min(MOST, calls.size())));
  }

  private static String askerOf(String item, Map<String, Why> demands) {
    Why why = demands.get(item);
    return why == null || why.by() == null ? "" : why.by();
  }
}
