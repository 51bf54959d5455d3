package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Holds a file's rules, one after the other, against what {@link RuleKind} declares. */
final class FormCheck {
  private final Diagnostics diagnostics;
  private final Map<RuleKind, Rule> first = new EnumMap<>(RuleKind.class);

  FormCheck(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  /** Reports what is wrong, and returns whether the rule can be read all the same. */
  boolean passes(Rule rule) {
    RuleKind kind = RuleKind.named(rule.name()).orElse(null);
    if (kind == null) {
      List<String> known = Stream.of(RuleKind.values()).map(each -> each.element).sorted().toList();
      String suggestion = Spelling.suggest(rule.name(), known);
      return refuse(
          rule,
          "There is no rule <"
              + rule.name()
              + ">."
              + (suggestion.isEmpty()
                  ? " The rules are " + String.join(", ", known) + "."
                  : suggestion)
              + " [GEN104]");
    }
    checkAttributes(rule, kind.attributes.stream().map(Attribute::name).toList());
    Rule earlier = first.putIfAbsent(kind, rule);
    if (earlier != null && kind.times == RuleKind.Times.ONCE) {
      return refuse(
          rule,
          "<"
              + rule.name()
              + "> is already given at "
              + earlier.place()
              + (kind.attributes.isEmpty()
                  ? ". Keep one."
                  : ". Keep one, with the attributes of both.")
              + " [GEN104]");
    }
    if (rule.text().isEmpty() && kind.attributes.isEmpty()) {
      return refuse(rule, "<" + rule.name() + "> is empty. Fill it in, or remove it. [GEN104]");
    }
    return fits(rule, kind.text, rule.text())
        && kind.attributes.stream()
            .allMatch(
                each -> fits(rule, each.values(), rule.attributes().getOrDefault(each.name(), "")));
  }

  /** Under the C locale a JVM has no path with an accent. Other values are for their readers. */
  private boolean fits(Rule rule, Values values, String text) {
    try {
      Path unused = Path.of(values == Values.Simple.PATH ? text : "");
      return true;
    } catch (InvalidPathException e) {
      return refuse(
          rule,
          "This JVM cannot name the path "
              + text
              + ". Run the build under a UTF-8 locale, such as LC_ALL=C.UTF-8. [GEN125]");
    }
  }

  private void checkAttributes(Rule rule, List<String> known) {
    for (String attribute : rule.attributes().keySet()) {
      if (!known.contains(attribute)) {
        String suggestion = Spelling.suggest(attribute, known);
        refuse(
            rule,
            "<"
                + rule.name()
                + "> has no attribute "
                + attribute
                + " in this release."
                + (suggestion.isEmpty() ? " Remove it." : suggestion)
                + " [GEN104]");
      }
    }
  }

  private boolean refuse(Rule rule, String message) {
    diagnostics.error(rule.place(), message);
    return false;
  }
}
