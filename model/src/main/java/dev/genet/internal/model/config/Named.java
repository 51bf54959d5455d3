package dev.genet.internal.model.config;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of the JDK that programs ask for by a name of its own, as in {@code
 * <Include>charset:EUC-JP</Include>}.
 *
 * @param name or {@link #ALL}
 * @param place the rule's file and line
 */
public record Named(Kind kind, String name, String place) {
  public static final String ALL = "*";

  public enum Kind {
    ALGORITHM,
    CHARSET,
    LOCALE;

    /** The text of the rule that keeps it. */
    public String rule(String name) {
      return name().toLowerCase(Locale.ROOT) + ":" + name;
    }
  }

  /** Null unless the text starts with a kind and a colon. */
  public static @Nullable Named parse(String text, String place) {
    String[] parts = text.split("\\s*:\\s*", 2);
    return Arrays.stream(Kind.values())
        .filter(kind -> parts.length == 2 && kind.name().equalsIgnoreCase(parts[0]))
        .map(kind -> new Named(kind, parts[1], place))
        .findFirst()
        .orElse(null);
  }

  /** Reads {@code de-CH} and {@code de_CH} alike. Null for what is no language tag. */
  public static @Nullable Locale localeOf(String text) {
    try {
      return text.matches("[A-Za-z]{2,3}([-_].*)?")
          ? new Locale.Builder().setLanguageTag(text.replace('_', '-')).build()
          : null;
    } catch (IllformedLocaleException e) {
      return null;
    }
  }

  static List<String> charsetNames() {
    return Charset.availableCharsets().values().stream()
        .flatMap(
            charset ->
                Stream.concat(Stream.of(charset.name()), charset.aliases().stream().sorted()))
        .toList();
  }

  @Override
  public String toString() {
    return kind.rule(name);
  }
}
