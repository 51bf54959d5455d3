package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Finds the paths that permit more in a later automaton than in an earlier one. It walks both in
 * step, and compares each pair of states once, however many methods lead to it.
 */
final class LoosenedInputs {
  private record Pair(int before, int after) {}

  /** {@code added} is what only the later state permits. */
  private record Compared(Set<String> added, Set<Unfolder.Step<Pair>> below) {}

  private final InputAutomaton before;
  private final InputAutomaton after;
  private final Map<Pair, Compared> compared = new HashMap<>();
  private final Map<Integer, Map<String, InputAutomaton.Choice>> earlierByKey = new HashMap<>();

  private LoosenedInputs(InputAutomaton before, InputAutomaton after) {
    this.before = before;
    this.after = after;
  }

  /** At least one line for each entry method of both that accepts more. */
  static List<String> between(InputAutomaton before, InputAutomaton after) {
    return new LoosenedInputs(before, after).list();
  }

  private List<String> list() {
    Map<Member, List<Unfolder.Step<Pair>>> roots = new LinkedHashMap<>();
    after
        .roots
        .keySet()
        .forEach(method -> roots.put(method, pairUp(method, after.comparableRootsOf(method))));
    Set<Pair> loosened = loosenedAtOrBelow(roots.values().stream().flatMap(List::stream));
    Map<Pair, List<Unfolder.Step<Pair>>> steps = new HashMap<>();
    loosened.forEach(pair -> steps.put(pair, leadingInto(loosened, at(pair).below().stream())));
    Unfolder<Pair> unfolder =
        new Unfolder<>(
            pair -> steps.getOrDefault(pair, List.of()),
            pair -> at(pair).added().size() > InputAutomaton.MOST_CLASSES_REPEATED);
    List<String> lines = new ArrayList<>();
    roots.forEach(
        (method, ofMethod) -> {
          String name = method.toString();
          for (Unfolder.Visit<Pair> visit :
              unfolder.unfold(name, leadingInto(loosened, ofMethod.stream()))) {
            Set<String> added = at(visit.state()).added();
            String start = visit.path() + " of " + name + " now permits ";
            if (visit.sameAs() == null && !added.isEmpty()) {
              lines.add(start + String.join(", ", added));
            } else if (visit.sameAs() != null && !visit.again()) {
              lines.add(start + "more, as at " + visit.sameAs());
            }
          }
        });
    return lines;
  }

  private List<Unfolder.Step<Pair>> pairUp(Member method, List<InputAutomaton.Root> later) {
    List<InputAutomaton.Root> earlier = before.comparableRootsOf(method);
    List<Unfolder.Step<Pair>> pairs = new ArrayList<>();
    for (int i = 0; i < later.size(); i++) {
      InputAutomaton.Root root = later.get(i);
      // A parameter keeps its place, and a shared static its name.
      (i < earlier.size() && earlier.get(i).member().equals(root.member())
              ? Stream.of(earlier.get(i))
              : earlier.stream().filter(old -> old.member().equals(root.member())))
          .forEach(
              old ->
                  pairs.add(new Unfolder.Step<>(root.name(), new Pair(old.state(), root.state()))));
    }
    return pairs;
  }

  private Set<Pair> loosenedAtOrBelow(Stream<Unfolder.Step<Pair>> roots) {
    Map<Pair, List<Pair>> above = new HashMap<>();
    Queue<Pair> toCompare = new ArrayDeque<>(roots.map(Unfolder.Step::target).toList());
    Queue<Pair> toMark = new ArrayDeque<>();
    while (!toCompare.isEmpty()) {
      Pair pair = toCompare.remove();
      if (!compared.containsKey(pair)) {
        Compared result = compare(pair);
        compared.put(pair, result);
        if (!result.added().isEmpty()) {
          toMark.add(pair);
        }
        for (Unfolder.Step<Pair> step : result.below()) {
          above.computeIfAbsent(step.target(), key -> new ArrayList<>()).add(pair);
          toCompare.add(step.target());
        }
      }
    }
    Set<Pair> loosened = new HashSet<>();
    while (!toMark.isEmpty()) {
      Pair pair = toMark.remove();
      if (loosened.add(pair)) {
        toMark.addAll(above.getOrDefault(pair, List.of()));
      }
    }
    return loosened;
  }

  private Compared compare(Pair states) {
    Map<String, InputAutomaton.Choice> earlier =
        earlierByKey.computeIfAbsent(states.before(), this::byKey);
    Compared result = new Compared(new TreeSet<>(), new LinkedHashSet<>());
    for (InputAutomaton.Choice choice : after.states.get(states.after())) {
      InputAutomaton.Choice old = earlier.get(choice.key());
      if (old == null) {
        result.added().add(choice.name());
        continue;
      }
      if (old.stub() != null && choice.stub() != null) {
        List<InputAutomaton.Answer> earlierAnswers = old.stub().answers();
        choice.stub().answers().forEach(answer -> compare(earlierAnswers, answer, result));
        continue;
      }
      List<InputAutomaton.Step> unmatched = new ArrayList<>(old.steps());
      for (InputAutomaton.Step step : choice.steps()) {
        InputAutomaton.Step same =
            unmatched.stream()
                .filter(other -> other.label().equals(step.label()))
                .findFirst()
                .orElse(null);
        if (same == null) {
          result.added().add(choice.name() + " with " + step.label());
        } else {
          unmatched.remove(same);
          result
              .below()
              .add(new Unfolder.Step<>(step.label(), new Pair(same.state(), step.state())));
        }
      }
    }
    return result;
  }

  /** By the method, since overloads share their labels. */
  private static void compare(
      List<InputAutomaton.Answer> earlier, InputAutomaton.Answer answer, Compared result) {
    Member method = answer.method();
    InputAutomaton.Answer old =
        earlier.stream()
            .filter(one -> one.method().in(method.owner()).equals(method))
            .findFirst()
            .orElse(null);
    if (old == null) {
      result.added().add("calls of " + method);
      return;
    }
    answer
        .ways()
        .forEach(
            (way, step) -> {
              InputAutomaton.Step same = old.ways().get(way);
              if (same != null) {
                result
                    .below()
                    .add(new Unfolder.Step<>(step.label(), new Pair(same.state(), step.state())));
              } else {
                result.added().add(method + " to " + verbFor(way));
              }
            });
    answer.fields().stream()
        .filter(field -> !old.fields().contains(field))
        .forEach(field -> result.added().add(method + " to assign " + field));
    answer.reentries().stream()
        .filter(entry -> !old.reentries().contains(entry))
        .forEach(entry -> result.added().add(method + " to call " + entry));
  }

  private static String verbFor(String way) {
    return switch (way) {
      case InputAutomaton.RESULT -> "return an object";
      case InputAutomaton.THROWN -> "throw";
      default -> "change " + way;
    };
  }

  private Map<String, InputAutomaton.Choice> byKey(int earlierState) {
    Map<String, InputAutomaton.Choice> choices = new HashMap<>();
    before.states.get(earlierState).forEach(choice -> choices.put(choice.key(), choice));
    return choices;
  }

  private Compared at(Pair pair) {
    return Objects.requireNonNull(compared.get(pair));
  }

  private static List<Unfolder.Step<Pair>> leadingInto(
      Set<Pair> pairs, Stream<Unfolder.Step<Pair>> steps) {
    return steps.filter(step -> pairs.contains(step.target())).toList();
  }
}
