package dev.genet.internal.partitioner.jdk;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import dev.genet.internal.model.config.Named;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SortedSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The locales that an enclave has, and which of the JDK's bundles they need. It has each of the
 * languages in each of the countries.
 */
public record Locales(boolean all, SortedSet<String> languages, SortedSet<String> countries) {
  public static final Locales ENGLISH =
      new Locales(false, ImmutableSortedSet.of("en"), ImmutableSortedSet.of());

  private static final Pattern SUFFIX =
      Pattern.compile("(.*?)_([a-z]{2,3}(?:_[A-Z0-9][A-Za-z0-9]*)*)");

  /** The JDK looks for each of these languages under the other names too. */
  private static final List<Set<String>> SYNONYMS =
      List.of(
          Set.of("no", "nb", "nn"),
          Set.of("he", "iw"),
          Set.of("id", "in"),
          Set.of("yi", "ji"),
          Set.of("fil", "tl"));

  /** Countries whose bundles are the parents of other countries'. */
  private static final Set<String> PARENTS =
      Set.of("pt_PT", "zh_HK", "zh_Hant_HK", "zh_TW", "zh_CN", "no_NO", "en_US");

  /** A bundle's name, split. The locale is empty for the root. */
  record Bundle(String base, String locale) {
    static Bundle of(String name) {
      Matcher parts = SUFFIX.matcher(name);
      return name.indexOf('_') > 0 && parts.matches()
          ? new Bundle(parts.group(1), parts.group(2))
          : new Bundle(name, "");
    }
  }

  /** Takes {@code *} or a language tag. Any other text adds nothing. */
  public Locales with(String name) {
    Locale locale = Named.localeOf(name);
    if (locale == null) {
      return new Locales(all || name.equals(Named.ALL), languages, countries);
    }
    Set<String> names =
        SYNONYMS.stream()
            .filter(synonyms -> synonyms.contains(locale.getLanguage()))
            .findAny()
            .orElse(Set.of(locale.getLanguage()));
    return new Locales(all, ImmutableSortedSet.copyOf(Sets.union(languages, names)), countries)
        .withCountry(locale.getCountry());
  }

  /** Takes a string of code that makes locales, which may be a tag or a country. */
  public Locales withPart(String text) {
    return text.equals(Named.ALL) ? this : withCountry(text.toUpperCase(Locale.ROOT)).with(text);
  }

  private Locales withCountry(String code) {
    return code.length() == 2
        ? new Locales(
            all, languages, ImmutableSortedSet.copyOf(Sets.union(countries, Set.of(code))))
        : this;
  }

  /** Whether the name is {@code *}, or that of a locale whose language the JDK has. */
  public static boolean exist(String name, JdkSurvey jdk) {
    Locale locale = Named.localeOf(name);
    return name.equals(Named.ALL)
        || (locale != null && jdk.languages().contains(locale.getLanguage()));
  }

  boolean needs(Bundle bundle) {
    String[] parts = bundle.locale().split("_", -1);
    return all
        || bundle.locale().isEmpty()
        || (languages.contains(parts[0])
            && (PARENTS.contains(bundle.locale())
                || Arrays.stream(parts)
                    .skip(1)
                    .allMatch(part -> part.length() != 2 || countries.contains(part))));
  }

  /** The rule's subject, if the JDK has such a locale and it is not kept. */
  List<Named> lacking(String tag, JdkSurvey jdk) {
    Locale locale = Locale.forLanguageTag(tag);
    String name =
        locale.getLanguage() + (locale.getCountry().isEmpty() ? "" : "_" + locale.getCountry());
    return jdk.languages().contains(locale.getLanguage()) && !needs(new Bundle("", name))
        ? List.of(new Named(Named.Kind.LOCALE, name.replace('_', '-'), ""))
        : List.of();
  }

  static String ruleFor(Bundle bundle) {
    // A variant of two letters, as in no_NO_NY, is no part of a language tag.
    return Named.Kind.LOCALE.rule(
        bundle.locale().replaceFirst("(_[A-Z]{2})_.*", "$1").replace('_', '-'));
  }

  @Override
  public String toString() {
    return all ? Named.ALL : languages + " in " + countries;
  }
}
