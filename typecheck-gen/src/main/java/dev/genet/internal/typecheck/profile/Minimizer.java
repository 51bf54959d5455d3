package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.State;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.WireClass;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Merges the states that permit the same inputs, by Moore's refinement. */
final class Minimizer {
  private Minimizer() {}

  static InputProfiles minimize(InputProfiles profiles) {
    int[] groups = new int[profiles.states().size()];
    for (int count = 0; ; ) {
      Map<State, Integer> distinct = new LinkedHashMap<>();
      IdentityHashMap<State, Integer> done = new IdentityHashMap<>();
      int[] before = groups;
      int[] refined =
          profiles.states().stream()
              .mapToInt(
                  state ->
                      done.computeIfAbsent(
                          state,
                          same ->
                              distinct.computeIfAbsent(
                                  renumber(state, before), key -> distinct.size())))
              .toArray();
      // Groups are numbered by their first states, so the same groups have the same numbers.
      if (distinct.size() == count) {
        return new InputProfiles(
            renumber(profiles.roots(), refined), List.copyOf(distinct.keySet()));
      }
      count = distinct.size();
      groups = refined;
    }
  }

  private static State renumber(State state, int[] groups) {
    SortedMap<WireClass, Rule> rules = new TreeMap<>(state.rules());
    rules.replaceAll(
        (type, rule) ->
            new Rule(
                rule.first(),
                rule.repeated(),
                rule.steps().stream()
                    .map(step -> new Step(step.label(), groups[step.state()]))
                    .toList(),
                rule.constants()));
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
