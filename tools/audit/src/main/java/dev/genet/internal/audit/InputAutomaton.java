package dev.genet.internal.audit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.bcel.generic.Type;
import org.jspecify.annotations.Nullable;

/** The input profiles, read from the table that the enclave checks requests against. */
final class InputAutomaton {
  /** A longer list of classes is printed once. */
  static final int MOST_CLASSES_REPEATED = 8;

  static final String RESULT = "result";
  static final String THROWN = "thrown";

  private static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "char", "short", "int", "float", "long", "double");
  private static final int FIRST_PRIMITIVE = 448;
  private static final int FIRST_LISTED = FIRST_PRIMITIVE + PRIMITIVES.size();
  private static final int DIMENSION = 1 << 22;

  record Root(String member, String name, int state) {}

  record Step(String label, int state) {}

  /** The host may name each of the constants there, so those count among the choices. */
  private record Rule(List<Step> steps, List<NumberedAnswer> answers, List<Integer> constants) {}

  /** Its steps lead to the result, the exception and each argument, and are -1 where none does. */
  private record NumberedAnswer(
      List<Integer> steps, List<Integer> reentries, List<String> fields) {}

  /**
   * What the host may do while it answers a call.
   *
   * @param ways the steps to the result, the exception, and each argument that it may change
   * @param fields those that it may assign in those arguments
   */
  record Answer(
      Member method, Map<String, Step> ways, List<String> fields, List<Member> reentries) {}

  /** Objects of these types that stay on the host. */
  record Stub(List<String> types, List<Answer> answers) {}

  /** {@code key} is the same in every build; the JDK's codecs can share a {@code name}. */
  record Choice(String key, String name, List<Step> steps, @Nullable Stub stub) {
    Choice(String key, String name, List<Step> steps) {
      this(key, name, steps, null);
    }

    Choice(Stub stub, List<Step> steps) {
      this(nameOf(stub), nameOf(stub), steps, stub);
    }

    private static String nameOf(Stub stub) {
      return String.join(" and ", stub.types()) + " on the host";
    }
  }

  /** Those of each entry method. */
  final Map<Member, List<Root>> roots;

  final List<List<Choice>> states;

  /** Takes the place of some of {@link #roots} in a comparison. */
  private final Map<Member, List<Root>> withQueuedCallbacks = new HashMap<>();

  InputAutomaton(Map<Member, List<Root>> roots, List<List<Choice>> states) {
    this.roots = roots;
    this.states = states;
  }

  InputAutomaton(byte[] table, Boundary boundary, Map<Integer, String> jdkCodecs)
      throws IOException {
    this(new LinkedHashMap<>(), new ArrayList<>());
    TableReader in = new TableReader(table);
    Iterator<Member> methods = boundary.methods().iterator();
    in.list(() -> in.list(() -> new Root(in.text(), in.text(), in.count())))
        .forEach(ofMethod -> roots.put(methods.next(), ofMethod));
    List<List<List<Integer>>> numbered =
        in.list(() -> List.of(in.list(in::int32), in.list(in::int32)));
    List<Rule> rules = in.list(() -> ruleIn(in));
    Map<String, Boundary.Stub> stubs = new HashMap<>();
    boundary.stubs().forEach(stub -> stubs.put(stub.name(), stub));
    for (List<List<Integer>> state : numbered) {
      List<Choice> choices = new ArrayList<>();
      Iterator<Integer> rule = state.get(1).iterator();
      for (int number : state.get(0)) {
        String name = nameOf(number, boundary, jdkCodecs);
        Rule ofClass = rules.get(rule.next());
        FlowKind flow = FlowKind.ofAdapter(name);
        if (flow != null) {
          choices.addAll(choicesOf(flow, ofClass));
          continue;
        }
        Boundary.Stub stub = stubs.get(name);
        choices.add(
            stub != null
                ? new Choice(stubOf(stub, ofClass, boundary), ofClass.steps())
                : new Choice(
                    number < FIRST_PRIMITIVE ? "#" + number : name, name, ofClass.steps()));
        ofClass.constants().stream()
            .map(boundary.constants()::get)
            .forEach(constant -> choices.add(new Choice(constant, constant, List.of())));
      }
      states.add(choices);
    }
    if (boundary.queuesCallbacks()) {
      roots.forEach((method, ofMethod) -> addQueuedCallbacks(method, ofMethod, boundary));
    }
  }

  /**
   * Like {@link #roots}, but a parameter whose calls were queued has a stub that takes no answer.
   */
  List<Root> comparableRootsOf(Member method) {
    return withQueuedCallbacks.getOrDefault(method, roots.getOrDefault(method, List.of()));
  }

  /** The tables of those releases have only the number that stood for such a parameter. */
  private void addQueuedCallbacks(Member method, List<Root> ofMethod, Boundary boundary) {
    List<Root> replaced = new ArrayList<>(ofMethod);
    int index = boundary.hasReceiver(method) ? 1 : 0;
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      String type = parameter.toString();
      if (boundary.callbackTypes().contains(type)) {
        List<Answer> answers =
            boundary.callbackMethods().stream()
                .filter(called -> called.owner().equals(type))
                .map(called -> new Answer(called, Map.of(), List.of(), List.of()))
                .toList();
        Root root = ofMethod.get(index);
        replaced.set(index, new Root(root.member(), root.name(), states.size()));
        states.add(List.of(new Choice(new Stub(List.of(type), answers), List.of())));
      }
      index++;
    }
    withQueuedCallbacks.put(method, replaced);
  }

  /** The steps of a flow that is passed back lead nowhere. Each names where it may have left. */
  private static List<Choice> choicesOf(FlowKind flow, Rule rule) {
    String name = flow.type + " of the enclave";
    return rule.steps().isEmpty()
        ? List.of(new Choice(name, name, List.of()))
        : rule.steps().stream()
            .map(step -> name + " " + step.label())
            .map(origin -> new Choice(origin, origin, List.of()))
            .toList();
  }

  private static Stub stubOf(Boundary.Stub stub, Rule rule, Boundary boundary) {
    List<Answer> answers = new ArrayList<>();
    for (NumberedAnswer answer : rule.answers()) {
      Map<String, Step> ways = new LinkedHashMap<>();
      for (int place = 0; place < answer.steps().size(); place++) {
        int step = answer.steps().get(place);
        if (step >= 0) {
          ways.put(
              place == 0 ? RESULT : place == 1 ? THROWN : "arg" + (place - 2),
              rule.steps().get(step));
        }
      }
      answers.add(
          new Answer(
              boundary.callbackMethods().get(stub.methods().get(answers.size())),
              ways,
              answer.fields(),
              answer.reentries().stream().map(boundary.methods()::get).toList()));
    }
    return new Stub(stub.types(), answers);
  }

  List<String> namesIn(int state) {
    return states.get(state).stream().map(Choice::name).distinct().sorted().toList();
  }

  private static Rule ruleIn(TableReader in) {
    return new Rule(
        stepsIn(in),
        in.version < 3
            ? List.of()
            : in.list(
                () ->
                    new NumberedAnswer(in.list(in::int32), in.list(in::int32), in.list(in::text))),
        in.version < 2 ? List.of() : in.list(in::int32));
  }

  private static List<Step> stepsIn(TableReader in) {
    // How many steps come first, and how many repeat.
    in.count();
    in.count();
    Iterator<String> labels = in.list(in::text).iterator();
    return in.list(() -> new Step(labels.next(), in.int32()));
  }

  private static String nameOf(int number, Boundary boundary, Map<Integer, String> jdkCodecs) {
    if (number < FIRST_PRIMITIVE) {
      return number < 0 ? "arrays" : jdkCodecs.getOrDefault(number, "JDK codec " + number);
    }
    int element = number % DIMENSION;
    return (element < FIRST_LISTED
            ? PRIMITIVES.get(element - FIRST_PRIMITIVE)
            : boundary.classes().get(element - FIRST_LISTED).name())
        + "[]".repeat(number / DIMENSION);
  }
}
