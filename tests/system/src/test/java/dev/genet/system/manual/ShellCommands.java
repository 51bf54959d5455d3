package dev.genet.system.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits as much of the shell's language as a manual uses into commands, without running any. */
final class ShellCommands {
  private static final Pattern SUBSTITUTION = Pattern.compile("[$<]\\(([^()]*)\\)");
  private static final String COMMENT = "#.*";
  private static final String REDIRECTION = "\\d?[<>]+ *\\S+";
  private static final String SEPARATOR = "[|;&\n]+";
  private static final String WORD = "(?:'[^']*'|\"[^\"]*\"|[^\\s'\"|;&])++";
  private static final Pattern TOKEN =
      Pattern.compile(String.join("|", COMMENT, REDIRECTION, SEPARATOR, WORD));

  private ShellCommands() {}

  /** The words of each, without quotes, leading assignments, and the brackets of a synopsis. */
  static List<List<String>> in(String script) {
    List<List<String>> commands = new ArrayList<>();
    Matcher inner = SUBSTITUTION.matcher(script.replace("\\\n", " "));
    inner.results().forEach(found -> commands.addAll(in(found.group(1))));
    String outer = inner.replaceAll("OUTPUT") + "\n";

    List<String> words = new ArrayList<>();
    for (String token : TOKEN.matcher(outer).results().map(MatchResult::group).toList()) {
      if (token.matches(SEPARATOR)) {
        commands.add(List.copyOf(words));
        words.clear();
      } else if (!token.matches(COMMENT + "|" + REDIRECTION)
          && !(words.isEmpty() && token.matches("\\w+=.*"))) {
        words.add(token.replaceAll("['\"\\[\\]]", ""));
      }
    }
    commands.removeIf(List::isEmpty);
    return commands;
  }
}
