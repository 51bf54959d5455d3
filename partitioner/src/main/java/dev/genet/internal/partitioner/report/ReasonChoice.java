package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.report.KeptGraph.Link;
import dev.genet.internal.partitioner.report.KeptGraph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each node of a graph its reason, breadth first from the roots, so that no reasons form a
 * circle. An edge is taken only when none of a better rank is left.
 */
final class ReasonChoice {
  private enum Rank {
    PREFERRED,
    PLAIN,
    /** What every enclave has says little about what only this one has. */
    FROM_INEVITABLE,
    MISLEADING
  }

  private static final List<Rank> RANKS = List.of(Rank.values());

  private record Step(Node to, Link link) {}

  private final KeptGraph graph;
  private final List<List<Step>> stepsFrom;
  private final Map<Rank, Queue<Step>> waiting = new EnumMap<>(Rank.class);

  ReasonChoice(KeptGraph graph) {
    this.graph = graph;
    stepsFrom =
        Stream.<List<Step>>generate(() -> new ArrayList<>(0)).limit(graph.nodes.size()).toList();
  }

  void run() {
    for (Node node : graph.nodes) {
      for (Link link : node.links) {
        Node from = link.from();
        if (from == null) {
          offer(new Step(node, link));
        } else {
          stepsFrom.get(from.number).add(new Step(node, link));
        }
      }
    }
    for (Node node : graph.nodes) {
      for (Step step = next(); step != null; step = next()) {
        take(step);
      }
      // Only its own consequences keep it, as when the JDK's rules depend on what they bring in.
      take(new Step(node, new Link(Cause.LOOKED_UP_BY_THE_JDK, null, "")));
    }
  }

  private void take(Step step) {
    Node node = step.to();
    if (node.reason == null) {
      node.reason = step.link();
      graph.rootsFirst.add(node);
      stepsFrom.get(node.number).forEach(this::offer);
    }
  }

  private void offer(Step step) {
    if (step.to().reason == null) {
      queueOf(rankOf(step)).add(step);
    }
  }

  private Queue<Step> queueOf(Rank rank) {
    return waiting.computeIfAbsent(rank, any -> new ArrayDeque<>());
  }

  /**
   * Every enclave calls the {@code run} of any thread, say. Then whatever makes the instances is
   * why it has this one.
   */
  private @Nullable Node classToBlameFor(Step step) {
    Node from = step.link().from();
    Node receiver =
        from != null && from.isInevitable && !step.link().cause().onlyNames()
            ? graph.receiverOf(step.to())
            : null;
    return receiver != null
            && receiver.isLive
            && (receiver.reason == null || !receiver.isInevitable)
        ? receiver
        : null;
  }

  private @Nullable Step next() {
    for (Rank rank : RANKS) {
      for (Step step = queueOf(rank).poll(); step != null; step = queueOf(rank).poll()) {
        Node type = rank == Rank.MISLEADING ? null : classToBlameFor(step);
        if (type == null) {
          return step;
        }
        Step fromClass = new Step(step.to(), new Link(Cause.CALLABLE_BY_JDK, type, ""));
        if (type.reason != null) {
          return fromClass;
        }
        stepsFrom.get(type.number).add(fromClass);
        queueOf(Rank.MISLEADING).add(step);
      }
    }
    return null;
  }

  private Rank rankOf(Step step) {
    Node to = step.to();
    Node from = step.link().from();
    if (!to.isExplainedBy(step.link())) {
      return Rank.MISLEADING;
    } else if (step.link().equals(to.preferred)
        || (to.isInevitable && step.link().cause() == Cause.CALLABLE_BY_JDK)) {
      return Rank.PREFERRED;
    }
    return from != null && from.isInevitable ? Rank.FROM_INEVITABLE : Rank.PLAIN;
  }
}
