package dev.genet.internal.typecheck.profile;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.BoundaryRules;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A rule with a path, and how many steps of its path are taken. */
record AllowCursor(Allow rule, int taken) {
  static Set<AllowCursor> start(Stream<Allow> rules) {
    return withSkips(rules.map(rule -> new AllowCursor(rule, 0)));
  }

  /** Those of the rules that start at one root of a member of a class. */
  static Set<AllowCursor> start(
      BoundaryRules rules, Inputs.Input root, Predicate<ClassInfo> owners) {
    return start(
        Stream.concat(rules.allows().stream(), rules.callbacks().atPaths().stream())
            .filter(rule -> names(rule, root.holder()) && owners.test(rule.owner()))
            .filter(rule -> rule.root().equals(root.name()) || rule.root().equals(root.alias())));
  }

  /** A stub of a subtype has that type's override, such as HashMap#get for a rule on Map#get. */
  private static boolean names(Allow rule, Item holder) {
    return rule.members().contains(holder)
        || (rule.root().equals("result")
            && holder instanceof MethodInfo method
            && rule.members().stream()
                .anyMatch(
                    member ->
                        member instanceof MethodInfo named
                            && named.isVirtual()
                            && named.signature().equals(method.signature())));
  }

  static Set<AllowCursor> advance(Set<AllowCursor> cursors, String label) {
    if (label.isEmpty() || cursors.isEmpty()) {
      return cursors;
    }
    return withSkips(
        cursors.stream()
            .filter(cursor -> cursor.isAt(label) || cursor.isAt(Allow.ANY_STEPS))
            .map(cursor -> cursor.isAt(label) ? cursor.next() : cursor));
  }

  boolean hasArrived() {
    return taken == rule.steps().size();
  }

  /** Any number of steps may be none. */
  private static Set<AllowCursor> withSkips(Stream<AllowCursor> cursors) {
    return cursors
        .flatMap(
            cursor ->
                Stream.iterate(
                    cursor, Objects::nonNull, at -> at.isAt(Allow.ANY_STEPS) ? at.next() : null))
        .collect(Collectors.toUnmodifiableSet());
  }

  private boolean isAt(String step) {
    return !hasArrived() && rule.steps().get(taken).equals(step);
  }

  private AllowCursor next() {
    return new AllowCursor(rule, taken + 1);
  }
}
