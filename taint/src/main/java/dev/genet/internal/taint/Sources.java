package dev.genet.internal.taint;

import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.TaintRules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The label of each source. Where sources are to be named, they take turns at four bits. */
final class Sources {
  static final int SHIELD = 1;

  private static final int NAMING_WIDTH = 4;
  private static final int MOST_NAMED = 8;

  final int width;
  private final TaintRules rules;
  private final Map<String, Integer> labels = new HashMap<>();

  Sources(TaintRules rules) {
    this.rules = rules;
    width = rules.namesSources() ? NAMING_WIDTH : 1;
    for (Item secret : rules.secrets()) {
      labels.put(secret.toString(), width == 1 ? 1 : 2 << labels.size() % (width - 1));
    }
  }

  int labelOf(FieldInfo field) {
    return labels.getOrDefault(field.toString(), 0);
  }

  int labelOf(MethodInfo method) {
    return rules.secrets().stream()
        .filter(secret -> secret instanceof MethodInfo named && isOrOverrides(method, named))
        .mapToInt(secret -> labels.getOrDefault(secret.toString(), 0))
        .reduce(0, (a, b) -> a | b);
  }

  boolean declassifies(MethodInfo method) {
    return rules.declassifiers().stream().anyMatch(named -> isOrOverrides(method, named));
  }

  /** As {@code Settings.secretFields}. */
  String fieldTable() {
    return rules.secrets().stream()
        .filter(FieldInfo.class::isInstance)
        .map(field -> "\n" + field + " " + (char) labelOf((FieldInfo) field))
        .collect(Collectors.joining());
  }

  /** As {@code Settings.sources}. */
  String names() {
    return width == 1
        ? ""
        : IntStream.range(0, width)
            .mapToObj(bit -> namesOf(1 << bit))
            .collect(Collectors.joining("\n"));
  }

  private String namesOf(int label) {
    List<String> names =
        new ArrayList<>(
            label == SHIELD ? List.of("the shield API or an encrypted mount") : List.of());
    rules.secrets().stream()
        .map(Item::toString)
        .filter(name -> labels.getOrDefault(name, 0) == label)
        .forEach(names::add);
    return names.stream()
        .limit(MOST_NAMED)
        .collect(
            Collectors.joining(" or ", "", names.size() > MOST_NAMED ? " or another source" : ""));
  }

  /** By name, since the rules and the linked program have classes of their own. */
  private static boolean isOrOverrides(MethodInfo method, MethodInfo named) {
    return method.signature().equals(named.signature())
        && (named.isVirtual()
            ? method.owner().isSubtypeOf(named.owner().name())
            : method.owner().name().equals(named.owner().name()));
  }
}
