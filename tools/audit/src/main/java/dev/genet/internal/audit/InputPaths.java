package dev.genet.internal.audit;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists the classes that each path of each entry method permits, and the stubs among them. */
final class InputPaths {
  private static final String USUAL = "the usual exceptions";

  /** For each entry method, the classes at each path. */
  final Map<String, Map<String, List<String>>> rules = new LinkedHashMap<>();

  /** What every callback may throw. In the lists, {@link #USUAL} stands for them all. */
  final Set<String> usualExceptions;

  private final InputAutomaton inputs;
  private final Map<InputAutomaton.Stub, Set<String>> pathsOfStubs = new LinkedHashMap<>();
  private final Map<Integer, String> firstPaths = new HashMap<>();
  private final List<List<String>> names;
  private final List<List<Unfolder.Step<Integer>>> steps;
  private final Unfolder<Integer> unfolder;

  InputPaths(InputAutomaton inputs) {
    this.inputs = inputs;
    names = IntStream.range(0, inputs.states.size()).mapToObj(inputs::namesIn).toList();
    steps = inputs.states.stream().map(InputPaths::stepsOf).toList();
    unfolder = new Unfolder<>(steps::get, this::isLarge);
    usualExceptions = thrownByAll();
    inputs.roots.forEach(
        (method, roots) ->
            rules
                .computeIfAbsent(method.toString(), key -> new LinkedHashMap<>())
                .putAll(list(method, roots)));
  }

  /** By their types and first paths. Stubs with the same rules are listed together. */
  Map<String, CallbackPlace> callbacks() {
    Map<String, CallbackPlace> places = new LinkedHashMap<>();
    pathsOfStubs.forEach(
        (stub, paths) -> {
          String title = String.join(" and ", stub.types()) + " at " + paths.iterator().next();
          // Several classes may have a field of one name.
          while (places.containsKey(title)) {
            title += ", again";
          }
          places.put(title, CallbackPlace.of(stub, List.copyOf(paths), this::classesAt));
        });
    return places;
  }

  private List<String> classesAt(InputAutomaton.Step step) {
    List<String> classes = shortened(step.state());
    if (classes.size() > InputAutomaton.MOST_CLASSES_REPEATED) {
      return List.of("as at " + firstPaths.get(step.state()));
    }
    return classes.isEmpty() ? List.of("null") : classes;
  }

  private List<String> shortened(int state) {
    List<String> all = names.get(state);
    List<String> others = all.stream().filter(name -> !usualExceptions.contains(name)).toList();
    return usualExceptions.isEmpty() || all.size() - others.size() < usualExceptions.size()
        ? all
        : Stream.concat(others.stream(), Stream.of(USUAL)).toList();
  }

  /** Empty unless they are many. */
  private Set<String> thrownByAll() {
    List<Integer> thrown =
        IntStream.range(0, names.size())
            .boxed()
            .flatMap(this::stubsIn)
            .flatMap(stub -> stub.answers().stream())
            .flatMap(answer -> Stream.ofNullable(answer.ways().get(InputAutomaton.THROWN)))
            .map(InputAutomaton.Step::state)
            .distinct()
            .filter(this::isLarge)
            .toList();
    Set<String> common = new TreeSet<>(thrown.isEmpty() ? List.of() : names.get(thrown.get(0)));
    thrown.forEach(state -> common.retainAll(Set.copyOf(names.get(state))));
    return common.size() > InputAutomaton.MOST_CLASSES_REPEATED ? common : Set.of();
  }

  private Stream<InputAutomaton.Stub> stubsIn(int state) {
    return inputs.states.get(state).stream().flatMap(choice -> Stream.ofNullable(choice.stub()));
  }

  private Map<String, List<String>> list(Member method, List<InputAutomaton.Root> roots) {
    Map<String, Set<String>> paths = new LinkedHashMap<>();
    for (Unfolder.Visit<Integer> visit :
        unfolder.unfold(
            method.toString(),
            roots.stream().map(root -> new Unfolder.Step<>(root.name(), root.state())).toList())) {
      int state = visit.state();
      String place = visit.path() + " of " + method;
      if (visit.sameAs() == null) {
        firstPaths.putIfAbsent(state, place);
      }
      stubsIn(state)
          .forEach(
              stub -> pathsOfStubs.computeIfAbsent(stub, key -> new LinkedHashSet<>()).add(place));
      boolean shorterThanAReference = steps.get(state).isEmpty() && !isLarge(state);
      paths
          .computeIfAbsent(visit.path(), key -> new LinkedHashSet<>())
          .addAll(
              visit.sameAs() == null || shorterThanAReference
                  ? shortened(state)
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
