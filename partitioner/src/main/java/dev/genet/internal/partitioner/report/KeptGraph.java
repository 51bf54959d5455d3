package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.link.JdkAccount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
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

    private final boolean isStatic;

    final List<Link> links = new ArrayList<>(2);

    /** Its place in {@link #nodes}. */
    int number;

    /** The reason that its own analysis gave, if that should stand. */
    @Nullable Link preferred;

    @Nullable Link reason;

    Node(Symbol item, Kept kept, Program program) {
      MethodInfo method = item.isMethod() ? item.methodIn(program) : null;
      this.item = item;
      name = item.toString();
      isOfJdk = false;
      isLive = kept.live();
      hasCode = method != null && (isLive || method.isAbstract());
      isInevitable = false;
      isStatic = method != null && method.isStatic();
    }

    Node(JdkAccount.Entry entry) {
      item = entry.item();
      name = item.toString();
      isOfJdk = true;
      isLive = entry.isLive();
      hasCode = entry.keepsCode();
      isInevitable = entry.isInevitable();
      isStatic = entry.isStatic();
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
    application.forEach((item, kept) -> add(new Node(item, kept, program)));
    List<Node> ofJdk = jdk.items().stream().map(entry -> add(new Node(entry))).toList();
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
    new ReasonChoice(this).run();
  }

  @Nullable Node find(Symbol item) {
    return byItem.get(item);
  }

  /** The class of a method that runs on an instance. */
  @Nullable Node receiverOf(Node node) {
    boolean needsOne =
        node.isLive && !node.isStatic && node.item.isMethod() && !node.item.name().startsWith("<");
    return needsOne ? find(Symbol.ofClass(node.item.owner())) : null;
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
    int firstUse = node.links.size();
    for (JdkAccount.Use use : entry.uses()) {
      if (use.cause() != Cause.APPLICATION || demanded == null) {
        node.links.add(new Link(use.cause(), use.by() < 0 ? null : ofJdk.get(use.by()), ""));
      }
    }
    boolean isDemanded = demanded != null && entry.uses().get(0).cause() == Cause.APPLICATION;
    node.preferred =
        isDemanded || (node.isLive && !node.isInevitable) ? demanded : node.links.get(firstUse);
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
}
