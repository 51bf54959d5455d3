package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.State;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.wire.EntryMethod;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Lists the input profiles by path, the shortest first. A path that leads to a state which is
 * listed already says so and ends there, which keeps the list finite.
 */
final class InputRules {
  /** A longer list is given once. */
  private static final int MOST_CLASSES_REPEATED = 8;

  private record Visit(String path, @Nullable List<String> holders, int state) {}

  private final InputProfiles profiles;
  private final List<Report.InputRule> rules = new ArrayList<>();

  private final Map<Integer, List<String>> allowedIn = new HashMap<>();

  /** Widened states are large, so all methods share their listings. */
  private final Map<Integer, String> widenedAt = new HashMap<>();

  private InputRules(InputProfiles profiles) {
    this.profiles = profiles;
  }

  static List<Report.InputRule> of(InputProfiles profiles) {
    InputRules listing = new InputRules(profiles);
    Set<Root> statics = new LinkedHashSet<>();
    profiles
        .roots()
        .forEach(
            (entryMethod, roots) -> {
              int own =
                  Type.getArgumentCount(entryMethod.method().descriptor())
                      + (entryMethod.kind() == EntryMethod.Kind.VIRTUAL ? 1 : 0);
              roots.subList(0, own).forEach(root -> listing.list(entryMethod.toString(), root));
              statics.addAll(roots.subList(own, roots.size()));
            });
    statics.forEach(root -> listing.list(root.member(), root));
    return listing.rules;
  }

  private void list(String member, Root root) {
    Map<Integer, String> listedAt = new HashMap<>();
    Queue<Visit> pending = new ArrayDeque<>(List.of(new Visit(root.name(), null, root.state())));
    while (!pending.isEmpty()) {
      Visit visit = pending.remove();
      State state = profiles.states().get(visit.state());
      List<String> allowed =
          allowedIn.computeIfAbsent(visit.state(), key -> names(state.rules().keySet()));
      String earlier =
          state.widened() == null
              ? listedAt.putIfAbsent(visit.state(), visit.path())
              : widenedAt.putIfAbsent(visit.state(), visit.path() + " of " + member);
      boolean brief = allowed.size() <= MOST_CLASSES_REPEATED;
      rules.add(
          new Report.InputRule(
              member,
              visit.path(),
              visit.holders(),
              earlier == null || brief ? allowed : null,
              state.widened() == null ? null : state.widened().toString(),
              brief && state.rules().values().stream().allMatch(rule -> rule.steps().isEmpty())
                  ? null
                  : earlier));
      if (earlier == null) {
        pending.addAll(stepsFrom(visit.path(), state));
      }
    }
  }

  /** Names the holders only where the same step differs from one class to another. */
  private static List<Visit> stepsFrom(String path, State state) {
    Map<Step, Set<WireClass>> holders = new LinkedHashMap<>();
    state
        .rules()
        .forEach(
            (type, rule) ->
                rule.steps()
                    .forEach(
                        step -> holders.computeIfAbsent(step, key -> new TreeSet<>()).add(type)));
    Map<String, Long> uses =
        holders.keySet().stream()
            .collect(Collectors.groupingBy(Step::label, Collectors.counting()));
    return holders.entrySet().stream()
        .map(
            step -> {
              String label = step.getKey().label();
              boolean ambiguous = label.isEmpty() || uses.getOrDefault(label, 0L) > 1;
              return new Visit(
                  path + label, ambiguous ? names(step.getValue()) : null, step.getKey().state());
            })
        .toList();
  }

  private static List<String> names(Set<WireClass> classes) {
    return classes.stream().map(WireClass::toString).distinct().toList();
  }
}
