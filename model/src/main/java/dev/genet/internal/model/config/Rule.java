package dev.genet.internal.model.config;

import java.util.Map;
import java.util.Objects;

/**
 * One element of genet.xml, with its text and attributes stripped of padding.
 *
 * @param place the file and line
 */
record Rule(String name, String text, Map<String, String> attributes, String place) {
  boolean is(RuleKind kind) {
    return name.equals(kind.element);
  }

  /** For a rule that {@link FormCheck} has passed. */
  RuleKind kind() {
    return RuleKind.named(name).orElseThrow();
  }

  /** As it is written, or else the usual one. Only for an attribute that has such a value. */
  String valueOf(String attribute) {
    return attributes.getOrDefault(attribute, usual(attribute));
  }

  String usual(String attribute) {
    return Objects.requireNonNull(kind().attribute(attribute).usual());
  }
}
