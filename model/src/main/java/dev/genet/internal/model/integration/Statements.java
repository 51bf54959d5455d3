package dev.genet.internal.model.integration;

import dev.genet.internal.model.TextFiles;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The lines of an integration's file: a verb, names, and perhaps a colon and a message. */
final class Statements {
  private final List<Line> lines;

  private record Line(String verb, List<String> names, String message) {}

  Statements(String text) {
    lines = TextFiles.statementsOf(text).stream().map(Statements::parse).toList();
  }

  Stream<String[]> of(String verb) {
    return with(verb).map(line -> line.names().toArray(String[]::new));
  }

  List<String> words(String verb) {
    return with(verb).flatMap(line -> line.names().stream()).toList();
  }

  Map<String, String> pairs(String verb) {
    Map<String, String> pairs = new TreeMap<>();
    of(verb).forEach(names -> pairs.put(names[0], names[1]));
    return Collections.unmodifiableMap(pairs);
  }

  Map<String, String> messages(String verb) {
    Map<String, String> messages = new TreeMap<>();
    with(verb).forEach(line -> line.names().forEach(name -> messages.put(name, line.message())));
    return Collections.unmodifiableMap(messages);
  }

  private Stream<Line> with(String verb) {
    return lines.stream().filter(line -> line.verb().equals(verb));
  }

  private static Line parse(String line) {
    String[] halves = line.split(" : ", 2);
    List<String> words = List.of(halves[0].strip().replace('.', '/').split("\\s+", -1));
    return new Line(
        words.get(0), words.subList(1, words.size()), halves.length > 1 ? halves[1].strip() : "");
  }
}
