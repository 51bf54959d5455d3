package dev.genet.internal.taint;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.model.plan.TaintPolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sources with their labels, and the declassifiers, by names. Where sources are to be named,
 * they take turns at four bits.
 *
 * @param width the bits of a label
 * @param labels of each secret field and method, as reports name it
 */
record Sources(
    int width, Map<String, Integer> labels, List<Rule> secretMethods, List<Rule> declassifiers) {
  static final int SHIELD = 1;

  private static final int NAMING_WIDTH = 4;
  private static final int MOST_NAMED = 8;

  /** A method that genet.xml names. A virtual one stands for those that override it too. */
  record Rule(Symbol method, boolean virtual) {
    boolean covers(MethodInfo other) {
      return other.name().equals(method.name())
          && other.descriptor().equals(method.descriptor())
          && (virtual
              ? other.owner().isSubtypeOf(method.owner())
              : other.owner().name().equals(method.owner()));
    }

    @Override
    public String toString() {
      return method.owner() + " " + method.signature();
    }
  }

  /** {@code classes} has all that the policy names, also what shredding removes. */
  static Sources of(TaintPolicy policy, Program classes) {
    int width = policy.namesSources() ? NAMING_WIDTH : 1;
    Map<String, Integer> labels = new LinkedHashMap<>();
    for (Symbol secret : policy.secrets()) {
      labels.put(secret.toString(), width == 1 ? 1 : 2 << labels.size() % (width - 1));
    }
    return new Sources(
        width,
        Collections.unmodifiableMap(labels),
        rulesFor(policy.secrets(), classes),
        rulesFor(policy.declassifiers(), classes));
  }

  /** Only the rules that name methods of such classes. */
  Sources within(Predicate<String> classes) {
    Predicate<Rule> inside = rule -> classes.test(rule.method().owner());
    List<Rule> secrets = secretMethods.stream().filter(inside).toList();
    Map<String, Integer> theirs = new TreeMap<>();
    secrets.forEach(rule -> theirs.put(rule.method().toString(), labelOf(rule.method())));
    return new Sources(width, theirs, secrets, declassifiers.stream().filter(inside).toList());
  }

  int labelOf(FieldInfo field) {
    return labels.getOrDefault(field.toString(), 0);
  }

  int labelOf(MethodInfo method) {
    int label = 0;
    for (Rule rule : secretMethods) {
      label |= rule.covers(method) ? labelOf(rule.method()) : 0;
    }
    return label;
  }

  int labelOf(Symbol secret) {
    return labels.getOrDefault(secret.toString(), 0);
  }

  boolean declassifies(MethodInfo method) {
    return declassifiers.stream().anyMatch(rule -> rule.covers(method));
  }

  /** As {@code Settings.secretFields}. */
  String tableOf(List<Symbol> secrets) {
    return secrets.stream()
        .filter(Symbol::isField)
        .map(field -> "\n" + field + " " + (char) labelOf(field))
        .collect(Collectors.joining());
  }

  /** As {@code Settings.sources}. */
  String namesOf(List<Symbol> secrets) {
    return width == 1
        ? ""
        : IntStream.range(0, width)
            .mapToObj(bit -> namesOf(secrets, 1 << bit))
            .collect(Collectors.joining("\n"));
  }

  private String namesOf(List<Symbol> secrets, int label) {
    List<String> names =
        new ArrayList<>(
            label == SHIELD ? List.of("the shield API or an encrypted mount") : List.of());
    secrets.stream()
        .filter(secret -> labelOf(secret) == label)
        .forEach(secret -> names.add(secret.toString()));
    return names.stream()
        .limit(MOST_NAMED)
        .collect(
            Collectors.joining(" or ", "", names.size() > MOST_NAMED ? " or another source" : ""));
  }

  private static List<Rule> rulesFor(List<Symbol> named, Program classes) {
    return named.stream()
        .filter(Symbol::isMethod)
        .map(method -> new Rule(method, method.methodIn(classes).isVirtual()))
        .toList();
  }
}
