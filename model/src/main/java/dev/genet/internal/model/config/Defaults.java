package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.classpath.JdkImage;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the enclave's JVM takes for its locale, time zone and charset, wherever it runs. */
public record Defaults(Locale locale, String zone, String charset) {
  private static final Pattern OFFSET =
      Pattern.compile("(?i)(?:GMT|UTC)?([+-](?:0?\\d|1[0-7])(?::?[0-5]\\d)?)");

  static Defaults read(Rule rule, JdkImage jdk, Diagnostics diagnostics) {
    Locale locale = Named.localeOf(rule.valueOf("locale"));
    if (locale == null) {
      diagnostics.error(
          rule.place(),
          "There is no locale "
              + rule.valueOf("locale")
              + ". Give a language tag, such as de-CH. [GEN140]");
    }
    return new Defaults(
        locale == null ? Locale.ROOT : locale,
        zoneOf(rule, jdk, diagnostics),
        Charset.forName(oneOf(rule, "charset", Named::charsetNames, diagnostics)).name());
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
    return "locale " + locale.toLanguageTag() + ", zone " + zone + ", charset " + charset;
  }
}
