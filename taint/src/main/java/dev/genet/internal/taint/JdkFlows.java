package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.NamePattern;
import dev.genet.internal.model.rules.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The statements of {@code flows.txt}, whose head explains them. */
final class JdkFlows {
  private static final Grammar GRAMMAR =
      new Grammar(
          "kernel NAME... [: STEPS]",
          "native NAME... [: STEPS]",
          "leaf NAME... [: STEPS]",
          "around NAME... [: STEPS]",
          "opaque NAME... [: STEPS]",
          "pure NAME...",
          "follows NAME...",
          "straight NAME...",
          "shared NAME...",
          "clean NAME...",
          "cache NAME...",
          "untracked NAME...",
          "apart NAME...",
          "everywhere NAME...");

  /** One class and member of a statement. {@code steps} is empty for most verbs. */
  record Flow(String verb, NamePattern subject, String steps) {}

  final List<Flow> all = new ArrayList<>();
  private final Map<String, List<Flow>> byClass = new HashMap<>();

  JdkFlows(JdkTarget target) {
    for (Statement statement : GRAMMAR.read(target.flowRules())) {
      statement
          .patterns()
          .forEach(subject -> all.add(new Flow(statement.verb(), subject, statement.text())));
    }
  }

  /** For a verb whose subjects have no star in their classes. */
  Stream<String> classesOf(String verb) {
    return all.stream()
        .filter(flow -> flow.verb.equals(verb))
        .map(flow -> flow.subject.owner())
        .distinct();
  }

  /** The first statement about a method or a field that has one of these verbs. */
  Optional<Flow> about(Item member, Set<String> verbs) {
    return byClass
        .computeIfAbsent(
            member.owner().name(),
            name -> all.stream().filter(flow -> flow.subject.matchesClass(name)).toList())
        .stream()
        .filter(flow -> verbs.contains(flow.verb) && flow.subject.matches(member))
        .findFirst();
  }

  boolean says(String verb, MethodInfo method) {
    return about(method, Set.of(verb)).isPresent();
  }
}
