package dev.genet.internal.model.rules;

import java.util.List;

/**
 * One statement of a rule file.
 *
 * @param conditions the words after {@code if} or {@code unless}, whichever the verb takes
 * @param text what follows the colon, or nothing
 * @param place the file, and the line of the verb
 */
public record Statement(
    String verb, List<String> subjects, List<String> conditions, String text, String place) {

  /** For a verb whose subjects are all classes and members. */
  public List<NamePattern> patterns() {
    return subjects.stream().flatMap(subject -> patternsOf(subject).stream()).toList();
  }

  /** One for each member that a subject or a condition lists. */
  public List<NamePattern> patternsOf(String word) {
    return NamePattern.parse(word, place);
  }
}
