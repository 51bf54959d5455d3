package dev.genet.internal.taint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.TextFiles;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/** The statements of {@code flows17.txt}, whose head explains them. */
final class JdkFlows {
  /** One class and member of a statement. {@code steps} is empty for most verbs. */
  record Flow(String verb, String subject, Pattern owner, Pattern member, String steps) {}

  final List<Flow> all = new ArrayList<>();
  private final Map<String, List<Flow>> byClass = new HashMap<>();

  JdkFlows() throws IOException {
    String text =
        IOUtils.toString(Objects.requireNonNull(JdkFlows.class.getResource("flows17.txt")), UTF_8);
    for (String line : TextFiles.statementsOf(text)) {
      String[] halves = line.split(" : ", 2);
      List<String> words = List.of(halves[0].split(" "));
      for (String subject : words.subList(1, words.size())) {
        String[] parts = subject.split("#", 2);
        for (String member : (parts.length == 1 ? "*" : parts[1]).split(",", -1)) {
          all.add(
              new Flow(
                  words.get(0),
                  parts[0] + "#" + member,
                  patternOf(parts[0]),
                  patternOf(member.contains("(") ? member : member + "("),
                  halves.length == 1 ? "" : halves[1]));
        }
      }
    }
  }

  /** The first statement about a method that has one of these verbs. */
  Optional<Flow> about(MethodInfo method, Set<String> verbs) {
    return first(method.owner(), method.signature(), verbs);
  }

  Optional<Flow> about(FieldInfo field, Set<String> verbs) {
    return first(field.owner(), field.name() + "(", verbs);
  }

  boolean says(String verb, MethodInfo method) {
    return about(method, Set.of(verb)).isPresent();
  }

  private Optional<Flow> first(ClassInfo owner, String member, Set<String> verbs) {
    return byClass
        .computeIfAbsent(
            owner.toString(),
            name -> all.stream().filter(flow -> flow.owner.matcher(name).matches()).toList())
        .stream()
        .filter(flow -> verbs.contains(flow.verb) && flow.member.matcher(member).lookingAt())
        .findFirst();
  }

  private static Pattern patternOf(String glob) {
    return Pattern.compile(
        Arrays.stream(glob.split("\\*", -1))
            .map(Pattern::quote)
            .collect(Collectors.joining("[^(]*")));
  }
}
