package dev.genet.internal.partitioner.report;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.genet.internal.model.plan.Cause;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out what an enclave would lose without the code of some methods, by following the recorded
 * edges once more. A method also goes if its class has no instances any more. It is a model: the
 * JDK's own analysis may then drop a little more or less.
 */
final class CutModel {
  private final List<KeptGraph.Node> nodes;
  private final int[][] successors;

  /** For each class: itself and its supertypes. */
  private final int[][] supertypes;

  /** For each method that needs a receiver: its class. Else -1. */
  private final int[] receivers;

  private final BitSet roots = new BitSet();
  private final BitSet withCode = new BitSet();
  private final BitSet uncut;

  CutModel(KeptGraph graph) {
    nodes = graph.nodes;
    List<IntStream.Builder> out = Stream.generate(IntStream::builder).limit(nodes.size()).toList();
    Multimap<Integer, Integer> parents = ArrayListMultimap.create();
    for (KeptGraph.Node node : nodes) {
      withCode.set(node.number, node.hasCode);
      roots.set(node.number, node.isInevitable || node.reason().from() == null);
      for (KeptGraph.Link link : node.links) {
        KeptGraph.Node from = link.from();
        if (from != null && link.cause() == Cause.SUPERTYPE) {
          parents.put(from.number, node.number);
        }
        boolean keeps = !node.isInevitable && node.isExplainedBy(link);
        if (keeps && from == null) {
          roots.set(node.number);
        } else if (keeps && from != null) {
          out.get(from.number).add(node.number);
        }
      }
    }
    successors = out.stream().map(one -> one.build().toArray()).toArray(int[][]::new);
    supertypes = new int[nodes.size()][];
    BitSet withInstances = new BitSet();
    for (KeptGraph.Node node : nodes) {
      if (node.isLive && node.item.isClass()) {
        supertypes[node.number] =
            Streams.stream(Traverser.<Integer>forGraph(parents::get).breadthFirst(node.number))
                .mapToInt(Integer::intValue)
                .toArray();
        Arrays.stream(supertypes[node.number]).forEach(withInstances::set);
      }
    }
    receivers = new int[nodes.size()];
    for (KeptGraph.Node node : nodes) {
      KeptGraph.Node owner = node.isInevitable ? null : graph.receiverOf(node);
      receivers[node.number] = owner != null && withInstances.get(owner.number) ? owner.number : -1;
    }
    uncut = keptWithout(new BitSet());
  }

  /** The methods that would lose their code, by their numbers. */
  BitSet lostWithout(BitSet cut) {
    BitSet lost = (BitSet) uncut.clone();
    lost.andNot(keptWithout(cut));
    lost.and(withCode);
    return lost;
  }

  private BitSet keptWithout(BitSet cut) {
    Walk walk = new Walk(cut);
    roots.stream().forEach(walk::reach);
    for (int done = 0; done < walk.count; done++) {
      int node = walk.order[done];
      for (int next : successors[node]) {
        walk.reach(next);
      }
      if (supertypes[node] != null) {
        Arrays.stream(supertypes[node]).forEach(walk::inhabit);
      }
    }
    return walk.kept;
  }

  private final class Walk {
    final BitSet kept = new BitSet(nodes.size());
    final int[] order = new int[nodes.size()];
    int count;

    private final BitSet met;
    private final BitSet inhabited = new BitSet();
    private final Multimap<Integer, Integer> waiting = ArrayListMultimap.create();

    Walk(BitSet cut) {
      met = (BitSet) cut.clone();
    }

    void reach(int node) {
      if (!met.get(node)) {
        met.set(node);
        if (receivers[node] < 0 || inhabited.get(receivers[node])) {
          keep(node);
        } else {
          waiting.put(receivers[node], node);
        }
      }
    }

    void inhabit(int type) {
      if (!inhabited.get(type)) {
        inhabited.set(type);
        waiting.removeAll(type).forEach(this::keep);
      }
    }

    private void keep(int node) {
      kept.set(node);
      order[count++] = node;
    }
  }
}
