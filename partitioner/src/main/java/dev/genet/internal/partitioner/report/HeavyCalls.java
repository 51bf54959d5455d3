package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    for (JdkChapter.Demanded item : jdk.demanded()) {
      Why why = demands.get(item.name());
      if (why != null && why.by() != null && item.methods() > 0 && methods.contains(why.by())) {
        calls.add(new Report.HeavyCall(why.by(), item.name(), item.methods()));
      }
    }
    calls.sort(
        Comparator.comparingInt(Report.HeavyCall::methods)
            .reversed()
            .thenComparing(Report.HeavyCall::to));
    return List.copyOf(calls.subList(0, Math.min(MOST, calls.size())));
  }
}
