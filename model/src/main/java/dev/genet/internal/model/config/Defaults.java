package dev.genet.internal.model.config;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;

/** What the enclave's JVM takes for its locale, time zone and charset, wherever it runs. */
public record Defaults(Locale locale, String zone, String charset) {
  static final Defaults USUAL = new Defaults(Locale.ENGLISH, "UTC", "UTF-8");

  static Defaults read(Rule rule, Diagnostics diagnostics) {
    Map<String, String> given = rule.attributes();
    Locale locale = Named.localeOf(given.getOrDefault("locale", "en"));
    if (locale == null) {
      diagnostics.error(
          rule.place(),
          "There is no locale " + given.get("locale") + ". Give a language tag, such as de-CH.");
    }
    return new Defaults(
        locale == null ? USUAL.locale : locale,
        oneOf(rule, "zone", USUAL.zone, List.of(TimeZone.getAvailableIDs()), diagnostics),
        Charset.forName(oneOf(rule, "charset", USUAL.charset, Named.charsetNames(), diagnostics))
            .name());
  }

  private static String oneOf(
      Rule rule, String attribute, String usual, List<String> known, Diagnostics diagnostics) {
    String text = rule.attributes().getOrDefault(attribute, usual);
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
              + ".");
    }
    return found.orElse(usual);
  }

  @Override
  public String toString() {
    return "locale " + locale.toLanguageTag() + ", zone " + zone + ", charset " + charset;
  }
}
