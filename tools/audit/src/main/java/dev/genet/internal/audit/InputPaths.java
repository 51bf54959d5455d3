package dev.genet.internal.audit;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Lists, for each entry method, the classes that each path of its input permits. */
final class InputPaths {
  private final List<List<String>> names;
  private final List<List<Unfolder.Step<Integer>>> steps;
  private final Unfolder<Integer> unfolder;

  private InputPaths(InputAutomaton inputs) {
    names = IntStream.range(0, inputs.states.size()).mapToObj(inputs::namesIn).toList();
    steps = inputs.states.stream().map(InputPaths::stepsOf).toList();
    unfolder = new Unfolder<>(steps::get, this::isLarge);
  }

  static Map<String, Map<String, List<String>>> of(InputAutomaton inputs) {
    InputPaths paths = new InputPaths(inputs);
    Map<String, Map<String, List<String>>> rules = new LinkedHashMap<>();
    inputs.roots.forEach(
        (method, roots) ->
            rules
                .computeIfAbsent(method.toString(), key -> new LinkedHashMap<>())
                .putAll(paths.list(method, roots)));
    return rules;
  }

  private Map<String, List<String>> list(Member method, List<InputAutomaton.Root> roots) {
    Map<String, Set<String>> paths = new LinkedHashMap<>();
    for (Unfolder.Visit<Integer> visit :
        unfolder.unfold(
            method.toString(),
            roots.stream().map(root -> new Unfolder.Step<>(root.name(), root.state())).toList())) {
      int state = visit.state();
      boolean shorterThanAReference = steps.get(state).isEmpty() && !isLarge(state);
      paths
          .computeIfAbsent(visit.path(), key -> new LinkedHashSet<>())
          .addAll(
              visit.sameAs() == null || shorterThanAReference
                  ? names.get(state)
                  : List.of("as at " + visit.sameAs()));
    }
    Map<String, List<String>> listed = new LinkedHashMap<>();
    paths.forEach(
        (path, all) -> listed.put(path, all.isEmpty() ? List.of("null") : List.copyOf(all)));
    return listed;
  }

  private boolean isLarge(int state) {
    return names.get(state).size() > InputAutomaton.MOST_CLASSES_REPEATED;
  }

  private static List<Unfolder.Step<Integer>> stepsOf(List<InputAutomaton.Choice> state) {
    return state.stream()
        .flatMap(choice -> choice.steps().stream())
        .map(step -> new Unfolder.Step<>(step.label(), step.state()))
        .distinct()
        .toList();
  }
}
