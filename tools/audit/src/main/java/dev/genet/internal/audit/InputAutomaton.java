package dev.genet.internal.audit;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The input profiles, read from the table that the enclave checks requests against. */
final class InputAutomaton {
  /** A longer list of classes is printed once. */
  static final int MOST_CLASSES_REPEATED = 8;

  private static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "char", "short", "int", "float", "long", "double");
  private static final int FIRST_PRIMITIVE = 448;
  private static final int FIRST_LISTED = FIRST_PRIMITIVE + PRIMITIVES.size();
  private static final int DIMENSION = 1 << 22;

  record Root(String member, String name, int state) {}

  record Step(String label, int state) {}

  /** The host may name each of the constants there, so those count among the choices. */
  private record Rule(List<Step> steps, List<Integer> constants) {}

  /** {@code key} is the same in every build; the JDK's codecs can share a {@code name}. */
  record Choice(String key, String name, List<Step> steps) {}

  /** Those of each entry method. */
  final Map<Member, List<Root>> roots;

  final List<List<Choice>> states;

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
    for (List<List<Integer>> state : numbered) {
      List<Choice> choices = new ArrayList<>();
      Iterator<Integer> rule = state.get(1).iterator();
      for (int number : state.get(0)) {
        String name = nameOf(number, boundary, jdkCodecs);
        Rule ofClass = rules.get(rule.next());
        choices.add(
            new Choice(number < FIRST_PRIMITIVE ? "#" + number : name, name, ofClass.steps()));
        ofClass.constants().stream()
            .map(boundary.constants()::get)
            .forEach(constant -> choices.add(new Choice(constant, constant, List.of())));
      }
      states.add(choices);
    }
  }

  List<String> namesIn(int state) {
    return states.get(state).stream().map(Choice::name).distinct().sorted().toList();
  }

  private static Rule ruleIn(TableReader in) {
    List<Step> steps = stepsIn(in);
    if (in.version == 1) {
      return new Rule(steps, List.of());
    }
    in.list(() -> List.of(in.list(in::int32), in.list(in::int32), in.list(in::int32)));
    return new Rule(steps, in.list(in::int32));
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
