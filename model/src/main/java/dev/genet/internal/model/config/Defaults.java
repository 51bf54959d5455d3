package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.wire.DefaultKind;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the enclave's JVM starts with, wherever it runs.
 *
 * @param unpinned those that the rule does not give, and that must therefore agree with the host's
 */
public record Defaults(
    Locale locale, String zone, String charset, boolean assertions, List<DefaultKind> unpinned) {
  private static final Pattern OFFSET =
      Pattern.compile("(?i)(?:GMT|UTC)?([+-](?:0?\\d|1[0-7])(?::?[0-5]\\d)?)");

  /** None of them is pinned. */
  public Defaults(Locale locale, String zone, String charset) {
    this(locale, zone, charset, false, List.of(DefaultKind.values()));
  }

  static Defaults read(Rule rule, JdkImage jdk, Diagnostics diagnostics) {
    Locale locale = Named.localeOf(rule.valueOf("locale"));
    if (locale == null) {
      diagnostics.error(
          rule.place(),
          "There is no locale "
              + rule.valueOf("locale")
              + ". Give a language tag, such as de-CH. [GEN140]");
    }
    String assertions = rule.attributes().getOrDefault("assertions", "false");
    if (!assertions.matches("(?i)true|false")) {
      diagnostics.error(
          rule.place(), "assertions cannot be \"" + assertions + "\". Use true or false. [GEN104]");
    }
    return new Defaults(
        locale == null ? Locale.ROOT : locale,
        zoneOf(rule, jdk, diagnostics),
        Charset.forName(oneOf(rule, "charset", Named::charsetNames, diagnostics)).name(),
        Boolean.parseBoolean(assertions),
        Stream.of(DefaultKind.values())
            .filter(kind -> !rule.attributes().containsKey(kind.attribute))
            .toList());
  }

  /** The value of {@link DefaultKind#UNPINNED_PROPERTY}. */
  public String unpinnedNames() {
    return unpinned.stream().map(kind -> kind.attribute).collect(Collectors.joining(","));
  }

  /**
   * What the JDK must keep for the host to choose from: all of a kind that follows the host, unless
   * the rules include some of that kind.
   */
  public static Stream<Named> choicesOfHost(List<String> settings, List<Named> included) {
    return Stream.of(Named.Kind.LOCALE, Named.Kind.CHARSET)
        .filter(kind -> DefaultKind.valueOf(kind.name()).isFollowed(settings))
        .filter(kind -> included.stream().noneMatch(named -> named.kind() == kind))
        .map(kind -> new Named(kind, Named.ALL, "<Setting>"));
  }

  private static String zoneOf(Rule rule, JdkImage jdk, Diagnostics diagnostics) {
    Matcher offset = OFFSET.matcher(rule.valueOf("zone"));
    return offset.matches()
        ? TimeZone.getTimeZone("GMT" + offset.group(1)).getID()
        : oneOf(rule, "zone", jdk::zoneIds, diagnostics);
  }

  private static String oneOf(
      Rule rule, String attribute, Supplier<List<String>> names, Diagnostics diagnostics) {
    String usual = rule.usual(attribute);
    String text = rule.valueOf(attribute);
    // Listing the charsets loads them all.
    if (text.equals(usual)) {
      return usual;
    }
    List<String> known = names.get();
    Optional<String> found = known.stream().filter(text::equalsIgnoreCase).findFirst();
    if (found.isEmpty()) {
      diagnostics.error(
          rule.place(),
          "There is no "
              + attribute
              + " "
              + text
              + "."
              + Spelling.suggest(text, known)
              + " Give a name such as "
              + usual
              + ". [GEN140]");
    }
    return found.orElse(usual);
  }

  @Override
  public String toString() {
    return "locale %s, zone %s, charset %s, assertions %s, unpinned [%s]"
        .formatted(locale.toLanguageTag(), zone, charset, assertions, unpinnedNames());
  }
}
