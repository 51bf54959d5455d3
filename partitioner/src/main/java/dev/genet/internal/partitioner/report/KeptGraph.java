package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.link.JdkAccount;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that an enclave keeps, of the application and of the JDK, with every edge that keeps it. Each
 * node has one of them as its reason, and following those always ends at a root.
 */
final class KeptGraph {
  /** {@code from} is null for a root. {@code source} is the file that asks for it, or empty. */
  record Link(Cause cause, @Nullable Node from, String source) {
    String kind() {
      return new Edge(cause, null, source).kind();
    }
  }

  static final class Node {
    final Symbol item;
    final String name;
    final boolean isOfJdk;

    /** A method that never had code counts as if it kept it. */
    final boolean hasCode;

    /** For a method, that its code can run. For a class, that it has instances. */
    final boolean isLive;

    /** Whether every enclave has it as this one does. */
    final boolean isInevitable;

    final List<Link> links = new ArrayList<>(2);

    /** Its place in {@link #nodes}. */
    int number;

    private @Nullable Link preferred;
    private @Nullable Link reason;

    Node(Symbol item, boolean isOfJdk, boolean hasCode, boolean isLive, boolean isInevitable) {
      this.item = item;
      name = item.toString();
      this.isOfJdk = isOfJdk;
      this.hasCode = hasCode;
      this.isLive = isLive;
      this.isInevitable = isInevitable;
    }

    Link reason() {
      return Objects.requireNonNull(reason);
    }

    /**
     * Merely naming a method does not say why it has code, nor naming a class why it has instances.
     */
    boolean isExplainedBy(Link link) {
      return !isLive || !link.cause().onlyNames();
    }
  }

  private record Step(Node to, Link link) {}

  /** The application's and then the JDK's, each in the order of their names. */
  final List<Node> nodes = new ArrayList<>();

  /** Each comes after the node that its reason names. */
  final List<Node> rootsFirst = new ArrayList<>();

  private final Map<Symbol, Node> byItem = new HashMap<>();
  private final Map<Symbol, List<Edge>> demands;

  /** {@code demands} says why the application asks for items of the JDK, the best reason first. */
  KeptGraph(Plan plan, Program program, JdkChapter jdk, Map<Symbol, List<Edge>> demands) {
    this.demands = demands;
    SortedMap<Symbol, Kept> application = plan.enclave().items();
    application.forEach(
        (item, kept) -> {
          boolean hasCode = item.isMethod() && (kept.live() || item.methodIn(program).isAbstract());
          add(new Node(item, false, hasCode, kept.live(), false));
        });
    List<Node> ofJdk =
        jdk.items().stream()
            .map(
                one ->
                    add(
                        new Node(
                            one.item(), true, one.keepsCode(), one.isLive(), one.isInevitable())))
            .toList();
    Set<Symbol> ofIntegrations = Set.copyOf(plan.rules().includedByIntegrations());
    application.forEach(
        (item, kept) -> link(Objects.requireNonNull(byItem.get(item)), kept, ofIntegrations));
    for (int i = 0; i < ofJdk.size(); i++) {
      link(ofJdk.get(i), jdk.items().get(i), ofJdk, ofIntegrations);
    }
    nodes.sort(Comparator.comparing((Node node) -> node.isOfJdk).thenComparing(node -> node.name));
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).number = i;
    }
    chooseReasons();
  }

  @Nullable Node find(Symbol item) {
    return byItem.get(item);
  }

  private Node add(Node node) {
    nodes.add(node);
    byItem.put(node.item, node);
    return node;
  }

  private void link(Node node, Kept kept, Set<Symbol> ofIntegrations) {
    for (Edge edge : kept.edges()) {
      int first = node.links.size();
      addLinks(node, edge, ofIntegrations, new HashSet<>(0));
      if (edge.equals(kept.reason()) && first < node.links.size()) {
        node.preferred = node.links.get(first);
      }
    }
  }

  private void link(
      Node node, JdkAccount.Entry entry, List<Node> ofJdk, Set<Symbol> ofIntegrations) {
    demands
        .getOrDefault(node.item, List.of())
        .forEach(edge -> addLinks(node, edge, ofIntegrations, new HashSet<>(0)));
    Link demanded = node.links.isEmpty() ? null : node.links.get(0);
    for (JdkAccount.Use use : entry.uses()) {
      Link link = new Link(use.cause(), use.by() < 0 ? null : ofJdk.get(use.by()), "");
      if (use.cause() == Cause.APPLICATION && demanded != null) {
        link = demanded;
      } else {
        node.links.add(link);
      }
      node.preferred = node.preferred == null ? link : node.preferred;
    }
  }

  /** An edge from an item of the JDK that was not kept after all goes on to what asked for that. */
  private void addLinks(Node node, Edge edge, Set<Symbol> ofIntegrations, Set<Symbol> passed) {
    Symbol by = edge.by();
    if (by == null) {
      boolean isBuiltIn =
          edge.cause() == Cause.INCLUDE_RULE
              && (ofIntegrations.contains(node.item)
                  || ofIntegrations.contains(Symbol.ofClass(node.item.owner())));
      node.links.add(new Link(isBuiltIn ? Cause.INTEGRATION : edge.cause(), null, edge.source()));
    } else if (byItem.containsKey(by)) {
      node.links.add(new Link(edge.cause(), byItem.get(by), edge.source()));
    } else if (!demands.containsKey(by)) {
      node.links.add(new Link(Cause.GENERATED_CODE, null, ""));
    } else if (passed.add(by)) {
      demands.get(by).forEach(earlier -> addLinks(node, earlier, ofIntegrations, passed));
    }
  }

  /**
   * Each analysis has chosen reasons within its own part. Joined, those may form a circle, so a
   * node that they leave unexplained takes another of its edges.
   */
  private void chooseReasons() {
    List<List<Step>> out =
        Stream.<List<Step>>generate(() -> new ArrayList<>(0)).limit(nodes.size()).toList();
    List<Queue<Step>> byRank = List.of(new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>());
    Consumer<Step> offer =
        step -> {
          Node to = step.to();
          if (to.reason == null) {
            byRank
                .get(!to.isExplainedBy(step.link()) ? 2 : step.link().equals(to.preferred) ? 0 : 1)
                .add(step);
          }
        };
    for (Node node : nodes) {
      for (Link link : node.links) {
        Node from = link.from();
        (from == null ? offer : (Consumer<Step>) out.get(from.number)::add)
            .accept(new Step(node, link));
      }
    }
    for (Iterator<Node> rest = nodes.iterator(); rootsFirst.size() < nodes.size(); ) {
      Step next = null;
      for (int rank = 0; next == null && rank < byRank.size(); rank++) {
        next = byRank.get(rank).poll();
      }
      if (next == null) {
        // Only its own consequences keep it, as when the JDK's rules depend on what they bring in.
        next = new Step(rest.next(), new Link(Cause.LOOKED_UP_BY_THE_JDK, null, ""));
      }
      if (next.to().reason == null) {
        next.to().reason = next.link();
        rootsFirst.add(next.to());
        out.get(next.to().number).forEach(offer);
      }
    }
  }
}
