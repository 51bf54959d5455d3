package dev.genet.internal.partitioner.report;

import com.google.common.collect.Lists;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.ExcludeReader;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Rules;
import dev.genet.internal.model.plan.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;

/**
 * Finds the calls whose absence would remove the most code: those from the user's own code into a
 * library or the JDK, and those from one library into another.
 */
final class HeavyCalls {
  private static final int MOST = 10;

  /** Of each of the two kinds. Weighing one walks the whole graph. */
  private static final int MOST_WEIGHED = 40;

  /** A call that removes this share of what a heavier one does, and no more, only repeats it. */
  private static final double REPEATS = 0.8;

  private record Call(KeptGraph.Node from, KeptGraph.Node to) {}

  private record Weighed(Call call, BitSet lost) {}

  private final KeptGraph graph;
  private final Program program;
  private final Rules rules;

  private HeavyCalls(KeptGraph graph, Program program, Rules rules) {
    this.graph = graph;
    this.program = program;
    this.rules = rules;
  }

  static List<Report.HeavyCall> of(Plan plan, Program program, KeptGraph graph) {
    return new HeavyCalls(graph, program, plan.rules()).rank(new CutModel(graph));
  }

  private List<Report.HeavyCall> rank(CutModel model) {
    List<Weighed> weighed =
        candidates().stream()
            .map(call -> new Weighed(call, model.lostWithout(overloadsOf(call.to()))))
            .filter(one -> one.lost().cardinality() > 1)
            .sorted(
                Comparator.comparingInt((Weighed one) -> -one.lost().cardinality())
                    .thenComparing(one -> !isOwn(one.call().from()))
                    .thenComparing(one -> one.call().to().name))
            .toList();
    List<Weighed> shown = new ArrayList<>();
    for (Weighed one : weighed) {
      boolean isOwn = isOwn(one.call().from());
      if (shown.stream().filter(other -> isOwn(other.call().from()) == isOwn).count() < MOST
          && (isOwn || shown.stream().noneMatch(heavier -> repeats(one, heavier)))) {
        shown.add(one);
      }
    }
    return shown.stream().map(this::describe).toList();
  }

  private static boolean repeats(Weighed one, Weighed heavier) {
    BitSet both = (BitSet) one.lost().clone();
    both.and(heavier.lost());
    return both.cardinality() >= REPEATS * heavier.lost().cardinality();
  }

  /** One for each name of a method, by how much has it as a reason. */
  private List<Call> candidates() {
    int[] below = new int[graph.nodes.size()];
    for (KeptGraph.Node node : Lists.reverse(graph.rootsFirst)) {
      below[node.number] += node.hasCode ? 1 : 0;
      KeptGraph.Node from = node.reason().from();
      if (from != null) {
        below[from.number] += below[node.number];
      }
    }
    List<Call> calls = new ArrayList<>();
    for (KeptGraph.Node to : graph.nodes) {
      if (to.item.isMethod() && !to.isInevitable && below[to.number] > 0 && !isOwn(to)) {
        to.links.stream()
            .filter(to::isExplainedBy)
            .flatMap(link -> Stream.ofNullable(link.from()))
            .filter(from -> mayBeCutAt(from) && containerOf(from) != containerOf(to))
            .min(Comparator.comparing(from -> !isOwn(from)))
            .ifPresent(from -> calls.add(new Call(from, to)));
      }
    }
    calls.sort(Comparator.comparingInt(call -> -below[call.to().number]));
    Set<String> named = new HashSet<>();
    return Stream.of(true, false)
        .flatMap(
            own ->
                calls.stream()
                    .filter(call -> isOwn(call.from()) == own && named.add(ruleTextOf(call.to())))
                    .limit(MOST_WEIGHED))
        .toList();
  }

  /** Genet's integrations need what they call. */
  private static boolean mayBeCutAt(KeptGraph.Node caller) {
    return caller.item.isMethod() && !caller.isOfJdk && !caller.name.startsWith("dev.genet.");
  }

  /** An {@code Exclude} takes no parameters. Overloads are neighbours in the order of names. */
  private BitSet overloadsOf(KeptGraph.Node method) {
    BitSet all = new BitSet();
    String prefix = ruleTextOf(method) + "(";
    for (int step : new int[] {-1, 1}) {
      for (int at = method.number;
          at >= 0 && at < graph.nodes.size() && graph.nodes.get(at).name.startsWith(prefix);
          at += step) {
        all.set(at, !graph.nodes.get(at).isInevitable);
      }
    }
    return all;
  }

  private Report.HeavyCall describe(Weighed one) {
    Call call = one.call();
    KeptGraph.Node callee = call.to();
    KeptGraph.Node own = call.from();
    while (own != null && !(isOwn(own) && own.item.isMethod())) {
      callee = own;
      own = own.reason().from();
    }
    String prefix = ruleTextOf(call.to()) + "(";
    boolean mayBeExcluded =
        !call.to().item.name().equals(MethodInfo.INITIALIZER)
            && graph.nodes.stream()
                .noneMatch(
                    node -> node.isInevitable && node.isLive && node.name.startsWith(prefix));
    return new Report.HeavyCall(
        call.from().name,
        call.to().name,
        one.lost().cardinality(),
        own == null ? null : own.name,
        own == null ? null : placeOf(own.item.methodIn(program), callee.item),
        mayBeExcluded ? ExcludeReader.ruleOf(ruleTextOf(call.to())) : null);
  }

  /** Such as {@code Notary.java:31}, if the compiler recorded that. */
  private static @Nullable String placeOf(MethodInfo caller, Symbol callee) {
    int line = 0;
    for (AbstractInsnNode instruction : caller.node().instructions) {
      Handle call = Site.targetOf(instruction);
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (line > 0
          && call != null
          && callee.signature().equals(call.getName() + call.getDesc())
          && (!callee.name().startsWith("<") || call.getOwner().equals(callee.owner()))) {
        return Objects.toString(caller.owner().node().sourceFile, "line") + ":" + line;
      }
    }
    return null;
  }

  private static String ruleTextOf(KeptGraph.Node method) {
    return StringUtils.substringBefore(method.name, '(');
  }

  private @Nullable Container containerOf(KeptGraph.Node node) {
    return node.isOfJdk ? null : program.containerOf(node.item.owner());
  }

  private boolean isOwn(KeptGraph.Node node) {
    Container container = containerOf(node);
    return container != null && rules.isApplication(container);
  }
}
