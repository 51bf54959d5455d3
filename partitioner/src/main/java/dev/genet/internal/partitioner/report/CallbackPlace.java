package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.wire.Profiles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/**
 * Objects that stay on the host under one rule, and what the host may answer to their calls.
 *
 * @param paths the shortest for each root or step that leads to them
 */
public record CallbackPlace(List<String> types, List<String> paths, List<Call> methods) {
  private static final int MOST_STEPS = 24;

  /**
   * What the host may do while it answers one method.
   *
   * @param in the state of the input rules for the result, the exception, and each argument that
   *     may be changed
   * @param fields those of the application's classes that may be assigned in those arguments
   * @param reentries the entry methods that may be called while the enclave waits
   */
  public record Call(
      String method, Map<String, Integer> in, List<String> fields, List<String> reentries) {}

  private record Kind(Stub stub, InputProfiles.Rule rule) {}

  private record Path(String member, String text, int steps, int state) {
    Path along(InputProfiles.Step step) {
      String more = steps < MOST_STEPS ? step.label() : steps == MOST_STEPS ? ".**" : "";
      return new Path(member, text + more, steps + 1, step.state());
    }
  }

  static List<CallbackPlace> allOf(Plan plan, InputRules rules) {
    Map<String, Stub> stubs = new HashMap<>();
    plan.boundary().stubs().forEach(stub -> stubs.put(stub.name(), stub));
    if (stubs.isEmpty()) {
      return List.of();
    }
    InputProfiles inputs = plan.inputs();
    List<List<Kind>> kinds = inputs.states().stream().map(state -> kindsIn(state, stubs)).toList();
    Map<Kind, Set<String>> paths = new LinkedHashMap<>();
    Set<Integer> seen = new HashSet<>();
    Queue<Path> pending = new ArrayDeque<>();
    rules
        .roots()
        .forEach(root -> pending.add(new Path(root.member(), root.name(), 0, root.state())));
    while (!pending.isEmpty()) {
      Path path = pending.remove();
      for (Kind kind : kinds.get(path.state())) {
        paths
            .computeIfAbsent(kind, first -> new LinkedHashSet<>())
            .add(path.text() + " of " + path.member());
      }
      if (seen.add(path.state())) {
        inputs.states().get(path.state()).rules().values().stream()
            .flatMap(rule -> rule.steps().stream())
            .distinct()
            .forEach(step -> pending.add(path.along(step)));
      }
    }
    List<CallbackPlace> places = new ArrayList<>();
    paths.forEach(
        (kind, where) ->
            places.add(
                new CallbackPlace(
                    Reporter.binaryNames(kind.stub().types()),
                    List.copyOf(where),
                    kind.rule().answers().stream()
                        .map(answer -> callOf(inputs, kind.rule(), answer))
                        .toList())));
    return places;
  }

  private static List<Kind> kindsIn(InputProfiles.State state, Map<String, Stub> stubs) {
    List<Kind> kinds = new ArrayList<>();
    state
        .rules()
        .forEach(
            (type, rule) -> {
              Stub stub = stubs.get(type.type().getInternalName());
              if (stub != null) {
                kinds.add(new Kind(stub, rule));
              }
            });
    return kinds;
  }

  private static Call callOf(
      InputProfiles inputs, InputProfiles.Rule rule, InputProfiles.Answer answer) {
    Map<String, Integer> in = new LinkedHashMap<>();
    for (int place = 0; place < answer.steps().size(); place++) {
      int step = answer.steps().get(place);
      if (step != Profiles.Answer.NOTHING) {
        in.put(nameOf(place), rule.steps().get(step).state());
      }
    }
    return new Call(
        answer.method().toString(),
        in,
        inputs.changeableBy(rule, answer),
        answer.reentries().stream().map(Object::toString).toList());
  }

  private static String nameOf(int place) {
    return switch (place) {
      case Profiles.Answer.RESULT -> "result";
      case Profiles.Answer.THROWN -> "thrown";
      default -> "arg" + (place - Profiles.Answer.FIRST_ARGUMENT);
    };
  }
}
