package dev.genet.internal.partitioner.metadata;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A name in a ProGuard rule. What each wildcard matched is a <i>capture</i>, and {@code <n>}
 * repeats the rule's nth.
 */
final class Wildcards {
  private static final Pattern PART = Pattern.compile("\\*{1,3}|\\?|%|<\\d+>|\\.\\.\\.,|.");
  private static final String PRIMITIVE = "(?:boolean|byte|char|short|int|long|float|double|void)";
  private static final String NO_PRIMITIVE = "(?!" + PRIMITIVE + "(?:[\\[,]|$))";

  private final List<String> parts;
  private final boolean isOfTypes;
  private final @Nullable Pattern fixed;

  /** In a type, only {@code %} and {@code ***} match a primitive. */
  Wildcards(String text, boolean isOfTypes) {
    this.isOfTypes = isOfTypes;
    parts = PART.matcher(text).results().map(MatchResult::group).toList();
    fixed = parts.stream().anyMatch(Wildcards::repeats) ? null : compile(List.of());
  }

  /** The captures so far and then its own, or null if it does not match. */
  @Nullable List<String> match(String name, List<String> captures) {
    Matcher matcher = (fixed != null ? fixed : compile(captures)).matcher(name);
    if (!matcher.matches()) {
      return null;
    }
    List<String> all = new ArrayList<>(captures);
    IntStream.rangeClosed(1, matcher.groupCount()).mapToObj(matcher::group).forEach(all::add);
    return all;
  }

  /** How each name that it matches begins. */
  String prefix(List<String> captures) {
    return parts.stream()
        .takeWhile(part -> !part.matches("[*?%]+"))
        .map(part -> repeats(part) ? captured(part, captures) : part)
        .collect(Collectors.joining());
  }

  boolean isLiteral() {
    return parts.stream().noneMatch(part -> part.matches("[*?%]+"));
  }

  private Pattern compile(List<String> captures) {
    StringBuilder regex = new StringBuilder();
    String guard = isOfTypes ? NO_PRIMITIVE : "";
    for (String part : parts) {
      regex.append(
          switch (part) {
            case "***" -> "([^,]*)";
            case "**" -> guard + "([^\\[,]*)";
            case "*" -> guard + "([^.\\[,]*)";
            case "?" -> "([^.\\[,])";
            case "%" -> "(" + PRIMITIVE + ")";
            case "...," -> "(?:.*,)?";
            default -> Pattern.quote(repeats(part) ? captured(part, captures) : part);
          });
      guard = isOfTypes && part.endsWith(",") ? NO_PRIMITIVE : "";
    }
    return Pattern.compile(regex.toString());
  }

  private static boolean repeats(String part) {
    return part.length() > 2 && part.startsWith("<");
  }

  /** A number that is too high stays as it is, and so matches no name. */
  private static String captured(String part, List<String> captures) {
    Integer number = Ints.tryParse(part.substring(1, part.length() - 1));
    return number != null && number >= 1 && number <= captures.size()
        ? captures.get(number - 1)
        : part;
  }
}
