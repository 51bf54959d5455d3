package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.State;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.WireClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Merges the states that permit the same inputs, by splitting one group of all until each group is
 * of one kind. As in Hopcroft's algorithm, the largest part of a split keeps its number, and only
 * what leads into the others is looked at again. So a long chain does not take a round of all
 * states for each link.
 */
final class Minimizer {
  private final List<State> states;
  private final List<List<Integer>> predecessors = new ArrayList<>();
  private final List<Set<Integer>> groups = new ArrayList<>();
  private final int[] groupOf;

  private Minimizer(List<State> states) {
    this.states = states;
    groupOf = new int[states.size()];
    groups.add(new LinkedHashSet<>());
    states.forEach(state -> predecessors.add(new ArrayList<>()));
  }

  /** States are numbered in the order of the first that each stands for. */
  static InputProfiles minimize(InputProfiles profiles) {
    int[] groupOf = new Minimizer(profiles.states()).refine();
    Map<Integer, Integer> numbers = new HashMap<>();
    int[] merged =
        Arrays.stream(groupOf)
            .map(group -> numbers.computeIfAbsent(group, key -> numbers.size()))
            .toArray();
    List<State> states = new ArrayList<>();
    for (int state = 0; state < merged.length; state++) {
      if (merged[state] == states.size()) {
        states.add(renumber(profiles.states().get(state), old -> merged[old]));
      }
    }
    return new InputProfiles(renumber(profiles.roots(), merged), List.copyOf(states));
  }

  private int[] refine() {
    // Many places can share one large state, which is then refined once for all.
    IdentityHashMap<State, Integer> firstUses = new IdentityHashMap<>();
    for (int at = 0; at < states.size(); at++) {
      if (firstUses.putIfAbsent(states.get(at), at) == null) {
        groups.get(0).add(at);
      }
    }
    int[] firstUse = states.stream().mapToInt(firstUses::get).toArray();
    for (int from : groups.get(0)) {
      for (Rule rule : states.get(from).rules().values()) {
        rule.steps().forEach(step -> predecessors.get(firstUse[step.state()]).add(from));
      }
    }
    IntUnaryOperator current = state -> groupOf[firstUse[state]];
    for (Set<Integer> suspects = new LinkedHashSet<>(groups.get(0)); !suspects.isEmpty(); ) {
      Map<Integer, Map<State, Set<Integer>>> parts = new LinkedHashMap<>();
      for (int suspect : suspects) {
        parts
            .computeIfAbsent(groupOf[suspect], key -> new LinkedHashMap<>())
            .computeIfAbsent(renumber(states.get(suspect), current), key -> new LinkedHashSet<>())
            .add(suspect);
      }
      Set<Integer> next = new LinkedHashSet<>();
      parts.forEach((group, byKind) -> split(group, new ArrayList<>(byKind.values()), next));
      suspects = next;
    }
    return IntStream.range(0, states.size()).map(current).toArray();
  }

  /** A suspect leads into a group that is new, and so differs from the rest of its own. */
  private void split(int group, List<Set<Integer>> parts, Set<Integer> suspects) {
    Set<Integer> rest = groups.get(group);
    parts.forEach(part -> part.forEach(rest::remove));
    parts.add(rest);
    parts.sort(Comparator.comparingInt(part -> -part.size()));
    groups.set(group, parts.get(0));
    for (Set<Integer> part : parts.subList(1, parts.size())) {
      for (int state : part) {
        groupOf[state] = groups.size();
        suspects.addAll(predecessors.get(state));
      }
      groups.add(part);
    }
  }

  private static State renumber(State state, IntUnaryOperator numbers) {
    SortedMap<WireClass, Rule> rules = new TreeMap<>(state.rules());
    rules.replaceAll(
        (type, rule) ->
            new Rule(
                rule.first(),
                rule.repeated(),
                rule.steps().stream()
                    .map(step -> new Step(step.label(), numbers.applyAsInt(step.state())))
                    .toList(),
                rule.constants(),
                rule.answers()));
    return new State(state.widened(), rules);
  }

  private static Map<Operation, List<Root>> renumber(
      Map<Operation, List<Root>> roots, int[] groups) {
    Map<Operation, List<Root>> renumbered = new LinkedHashMap<>(roots);
    renumbered.replaceAll(
        (entryMethod, ofEntryMethod) ->
            ofEntryMethod.stream()
                .map(root -> new Root(root.member(), root.name(), groups[root.state()]))
                .toList());
    return renumbered;
  }
}
