package dev.genet.internal.partitioner.report;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.wire.EntryMethod;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The automaton of all inputs, written once. A state goes by its place in {@code states}. */
public record InputRules(List<Root> roots, List<State> states) {
  /** Where the paths of a receiver, a parameter or a shared static begin. */
  public record Root(String member, String name, int state) {}

  /** The classes that may stand at the paths that lead here, and the steps that lead on. */
  public record State(List<String> allowed, @Nullable String widened, List<Step> steps) {}

  /**
   * A field, or a part of a container, and the state that it leads to.
   *
   * @param label empty for the step from a view to the collection behind it
   * @param in the classes that have the step, where it differs from one class to another
   */
  public record Step(String label, @Nullable List<String> in, int state) {}

  static InputRules of(InputProfiles profiles) {
    List<Root> roots = new ArrayList<>();
    Set<InputProfiles.Root> statics = new LinkedHashSet<>();
    profiles
        .roots()
        .forEach(
            (entryMethod, ofMethod) -> {
              int own =
                  Type.getArgumentCount(entryMethod.method().descriptor())
                      + (entryMethod.kind() == EntryMethod.Kind.VIRTUAL ? 1 : 0);
              String member = entryMethod.toString();
              for (InputProfiles.Root root : ofMethod.subList(0, own)) {
                roots.add(new Root(member, root.name(), root.state()));
              }
              statics.addAll(ofMethod.subList(own, ofMethod.size()));
            });
    statics.forEach(root -> roots.add(new Root(root.member(), root.name(), root.state())));
    return new InputRules(roots, profiles.states().stream().map(InputRules::stateOf).toList());
  }

  private static State stateOf(InputProfiles.State state) {
    Map<InputProfiles.Step, List<WireClass>> holders = new LinkedHashMap<>();
    Set<String> allowed = new LinkedHashSet<>();
    state
        .rules()
        .forEach(
            (type, rule) -> {
              String name = nameOf(type);
              Flow flow = Flow.servedBy(type.toString());
              if (flow != null && flow.adapter.equals(type.toString()) && !rule.steps().isEmpty()) {
                // These lead nowhere. Each names where a flow that is passed back may have left.
                rule.steps().forEach(step -> allowed.add(name + " " + step.label()));
                return;
              }
              allowed.add(name);
              for (InputProfiles.Step step : rule.steps()) {
                holders.computeIfAbsent(step, key -> new ArrayList<>()).add(type);
              }
            });
    Map<String, Integer> uses = new HashMap<>();
    holders.keySet().forEach(step -> uses.merge(step.label(), 1, Integer::sum));
    List<Step> steps = new ArrayList<>();
    holders.forEach(
        (step, classes) -> {
          boolean differs = step.label().isEmpty() || uses.getOrDefault(step.label(), 0) > 1;
          steps.add(new Step(step.label(), differs ? names(classes) : null, step.state()));
        });
    return new State(
        List.copyOf(allowed), state.widened() == null ? null : state.widened().toString(), steps);
  }

  private static List<String> names(Collection<WireClass> classes) {
    return classes.stream().map(InputRules::nameOf).distinct().toList();
  }

  /** A flow goes by the JDK's type, and not by the class of Genet's that serves it. */
  private static String nameOf(WireClass type) {
    String name = type.toString();
    Flow flow = Flow.servedBy(name);
    return flow == null
        ? name
        : flow.type + (name.equals(flow.adapter) ? " of the enclave" : " on the host");
  }
}
