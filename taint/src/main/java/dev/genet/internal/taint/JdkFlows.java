package dev.genet.internal.taint;

import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.rules.Grammar;
import dev.genet.internal.model.rules.NamePattern;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The statements of the JDK's {@code flows.txt}, whose head explains them. */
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

  final List<Flow> ofJdk;

  private final Map<Character, List<Flow>> byInitial = new HashMap<>();
  private final Map<String, List<Flow>> byClass = new HashMap<>();

  JdkFlows(JdkTarget target) {
    ofJdk = flowsIn(target.flowRules()).toList();
  }

  private static Stream<Flow> flowsIn(List<URL> files) {
    return GRAMMAR.read(files).stream()
        .flatMap(
            statement ->
                statement.patterns().stream()
                    .map(subject -> new Flow(statement.verb(), subject, statement.text())));
  }

  /** For a verb whose subjects have no star in their classes. */
  Stream<String> classesOf(String verb) {
    return ofJdk.stream()
        .filter(flow -> flow.verb.equals(verb))
        .map(flow -> flow.subject.owner())
        .distinct();
  }

  /** The first statement about a method or a field that has one of these verbs. */
  Optional<Flow> about(Item member, Set<String> verbs) {
    for (Flow flow : byClass.computeIfAbsent(member.owner().name(), this::aboutClass)) {
      if (verbs.contains(flow.verb) && flow.subject.matches(member)) {
        return Optional.of(flow);
      }
    }
    return Optional.empty();
  }

  private List<Flow> aboutClass(String name) {
    // Most of an application's classes share not even their first letter with a subject.
    return byInitial.computeIfAbsent(name.charAt(0), this::startingWith).stream()
        .filter(flow -> flow.subject.matchesClass(name))
        .toList();
  }

  private List<Flow> startingWith(char initial) {
    return ofJdk.stream()
        .filter(
            flow ->
                flow.subject.owner().charAt(0) == initial || flow.subject.owner().charAt(0) == '*')
        .toList();
  }

  boolean says(String verb, MethodInfo method) {
    return about(method, Set.of(verb)).isPresent();
  }
}
