package dev.genet.internal.model.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The verbs of one kind of rule file, and the parser of all kinds.
 *
 * <pre>
 * # A comment takes a whole line.
 * verb subject... if condition... : text
 *   An indented line goes on with the one before.
 * </pre>
 *
 * White space parts the words, so the colon stands alone. Some verbs say {@code unless} for {@code
 * if}. A word that names classes or members is a {@link NamePattern}.
 */
public final class Grammar {
  private static final String COLON = ":";

  private final SortedMap<String, Usage> verbs = new TreeMap<>();

  /** A statement's words, cut at the keyword of its conditions and at its colon. */
  private record Parts(
      List<String> subjects, String keyword, List<String> conditions, List<String> text) {
    static Parts of(List<String> words) {
      int colon = words.contains(COLON) ? words.indexOf(COLON) : words.size();
      int keyword = 1;
      while (keyword < colon && !List.of("if", "unless").contains(words.get(keyword))) {
        keyword++;
      }
      return new Parts(
          List.copyOf(words.subList(1, keyword)),
          keyword < colon ? words.get(keyword) : "",
          List.copyOf(words.subList(Math.min(keyword + 1, colon), colon)),
          words.subList(Math.min(colon + 1, words.size()), words.size()));
    }
  }

  private record Usage(String written, Parts parts) {
    boolean fits(Parts given) {
      int more = given.subjects.size() - parts.subjects.size();
      boolean repeats = parts.subjects.stream().anyMatch(word -> word.endsWith("..."));
      return (more == 0 || (more > 0 && repeats))
          && (given.keyword.isEmpty()
              ? mayLack(parts.keyword)
              : given.keyword.equals(parts.keyword) && !given.conditions.isEmpty())
          && (parts.text.isEmpty()
              ? given.text.isEmpty()
              : !given.text.isEmpty() || mayLack(COLON));
    }

    private boolean mayLack(String opening) {
      return opening.isEmpty() || written.contains("[" + opening);
    }
  }

  /**
   * @param usages one for each verb, as a manual gives it: {@code "replace CLASS STAND_IN"}, {@code
   *     "close NAME... [unless CONDITION...]"} or {@code "refuse NAME... : WHY"}
   */
  public Grammar(String... usages) {
    for (String usage : usages) {
      List<String> words = List.of(StringUtils.split(usage, " []"));
      verbs.put(words.get(0), new Usage(usage, Parts.of(words)));
    }
  }

  /** Reads resources of Genet's own, which errors name with their folders. */
  public List<Statement> read(List<URL> resources) {
    return resources.stream()
        .flatMap(
            file -> parse(file.getPath().replaceFirst(".*/(.*/)", "$1"), textOf(file)).stream())
        .toList();
  }

  public static String textOf(URL resource) {
    try {
      return TextFiles.decode(IOUtils.toByteArray(resource), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads statements from memory.
   *
   * @param file how errors name the text
   * @throws BadInputException with each statement that fits no verb
   */
  public List<Statement> parse(String file, String text) {
    Diagnostics diagnostics = new Diagnostics();
    List<Statement> statements = new ArrayList<>();
    wordsByLine(text)
        .forEach(
            (line, words) -> {
              Parts parts = Parts.of(words);
              Statement statement =
                  new Statement(
                      words.get(0),
                      parts.subjects,
                      parts.conditions,
                      String.join(" ", parts.text),
                      file + ":" + line);
              check(statement, parts, diagnostics);
              statements.add(statement);
            });
    diagnostics.failIfAnyError();
    return List.copyOf(statements);
  }

  private void check(Statement statement, Parts parts, Diagnostics diagnostics) {
    Usage usage = verbs.get(statement.verb());
    if (usage == null) {
      String suggestion = Spelling.suggest(statement.verb(), verbs.keySet());
      diagnostics.error(
          statement.place(),
          "There is no verb "
              + statement.verb()
              + "."
              + (suggestion.isEmpty()
                  ? " Indent a line that goes on, or use one of "
                      + String.join(", ", verbs.keySet())
                      + "."
                  : suggestion)
              + " [GEN413]");
    } else if (!usage.fits(parts)) {
      diagnostics.error(
          statement.place(),
          "This statement does not fit its verb. Write it as: " + usage.written() + " [GEN413]");
    }
  }

  /** The words of each statement, by the number of its first line. */
  private static SortedMap<Integer, List<String>> wordsByLine(String text) {
    SortedMap<Integer, List<String>> statements = new TreeMap<>();
    boolean open = false;
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (line.isBlank()) {
        open &= !line.isEmpty();
      } else if (!line.startsWith("#")) {
        int first = open && Character.isWhitespace(line.charAt(0)) ? statements.lastKey() : number;
        Collections.addAll(
            statements.computeIfAbsent(first, key -> new ArrayList<>()), StringUtils.split(line));
        open = true;
      }
    }
    return statements;
  }
}
