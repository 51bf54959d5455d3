package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.plan.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the one reason that reports give for an item: the last edge of a shortest path from a
 * root. An edge that only names a method with code, or a class with instances, does not say why it
 * has them, so it counts for more than any path without such an edge. Ties go by the order of
 * {@link Edge}s. The order in which the edges were found plays no part.
 */
final class ShortestPaths {
  private static final long ONLY_NAMING = 1L << Integer.SIZE;

  private static final class Node {
    final Item item;
    final List<Step> out = new ArrayList<>(0);
    long distance = Long.MAX_VALUE;
    @Nullable Reason reason;

    Node(Item item) {
      this.item = item;
    }
  }

  private record Step(Node to, Reason reason, long length) {}

  private final Map<Item, Reason> chosen = new LinkedHashMap<>();
  private final NavigableMap<Long, List<Node>> byDistance = new TreeMap<>();

  private ShortestPaths() {}

  /** {@code pinned} items have their reasons already, and count as roots for the others. */
  static Map<Item, Reason> in(
      Map<Item, Reasons> kept, Map<Item, Reason> pinned, Predicate<Item> isLive) {
    ShortestPaths paths = new ShortestPaths();
    paths.chosen.putAll(pinned);
    Map<Item, Node> nodes = new LinkedHashMap<>();
    kept.keySet().stream()
        .filter(item -> !pinned.containsKey(item))
        .forEach(item -> nodes.put(item, new Node(item)));
    for (Node node : nodes.values()) {
      boolean live = isLive.test(node.item);
      for (Reasons link = kept.get(node.item); link != null; link = link.earlier) {
        Reason reason = link.latest;
        Step step = new Step(node, reason, live && reason.cause().onlyNames() ? ONLY_NAMING : 1);
        // What is not kept here, such as a class of the platform, ends a path as a root does.
        Node from = nodes.get(reason.by());
        if (from == null) {
          paths.offer(step, reason.by() == null ? 0 : 1);
        } else {
          from.out.add(step);
        }
      }
    }
    paths.settle();
    // A plug-in may blame an item that only its own consequences keep. That cycle is its own root.
    for (Node node : nodes.values()) {
      if (node.reason == null) {
        Cause cause = Objects.requireNonNull(kept.get(node.item)).latest.cause();
        paths.offer(new Step(node, Reason.root(cause), 1), 0);
        paths.settle();
      }
    }
    return Collections.unmodifiableMap(paths.chosen);
  }

  /** Dijkstra's algorithm, with a bucket for each distance. */
  private void settle() {
    while (!byDistance.isEmpty()) {
      for (Node node : byDistance.pollFirstEntry().getValue()) {
        if (chosen.putIfAbsent(node.item, Objects.requireNonNull(node.reason)) == null) {
          for (Step step : node.out) {
            offer(step, node.distance);
          }
        }
      }
    }
  }

  private void offer(Step step, long start) {
    Node node = step.to();
    long distance = start + step.length();
    if (distance < node.distance) {
      node.distance = distance;
      node.reason = step.reason();
      byDistance.computeIfAbsent(distance, key -> new ArrayList<>()).add(node);
    } else if (distance == node.distance
        && step.reason().edge().compareTo(Objects.requireNonNull(node.reason).edge()) < 0) {
      node.reason = step.reason();
    }
  }
}
