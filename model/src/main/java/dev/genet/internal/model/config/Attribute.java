package dev.genet.internal.model.config;

import org.jspecify.annotations.Nullable;

/**
 * Declares an attribute of a {@link RuleKind}.
 *
 * @param usual the value that holds where none is written, if there is one
 */
record Attribute(
    String name, Values values, boolean required, @Nullable String usual, String description) {
  static Attribute required(String name, Values values, String description) {
    return new Attribute(name, values, true, null, description);
  }

  static Attribute optional(String name, Values values, String description) {
    return new Attribute(name, values, false, null, description);
  }

  static Attribute usually(String name, String usual, Values values, String description) {
    return new Attribute(name, values, false, usual, description);
  }
}
