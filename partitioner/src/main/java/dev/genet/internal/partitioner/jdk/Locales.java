package dev.genet.internal.partitioner.jdk;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.reach.Uses;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Finds the locales that code names, and says which of the JDK's bundles they need. */
final class Locales {
  private static final String LOCALE = "java/util/Locale";
  private static final Pattern SUFFIX =
      Pattern.compile("(.*?)_([a-z]{2,3}(?:_[A-Z0-9][A-Za-z0-9]*)*)");
  private static final Set<String> LANGUAGES =
      Arrays.stream(Locale.getAvailableLocales())
          .map(Locale::getLanguage)
          .collect(Collectors.toSet());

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

  private final Set<String> languages = new HashSet<>(Set.of("en"));
  private final Set<String> countries = new HashSet<>();
  private boolean all;

  /** Returns whether the name is {@code *} or that of a locale. */
  boolean add(String name) {
    Locale locale = Named.localeOf(name);
    all |= name.equals(Named.ALL);
    if (locale != null) {
      languages.add(locale.getLanguage());
      SYNONYMS.stream()
          .filter(names -> names.contains(locale.getLanguage()))
          .forEach(languages::addAll);
      countries.add(locale.getCountry());
    }
    return name.equals(Named.ALL) || (locale != null && LANGUAGES.contains(locale.getLanguage()));
  }

  /**
   * Takes the constants of {@code Locale}, and where a locale is made from strings, those of that
   * class and of the user's own code that look like a part of one.
   */
  void addFrom(Slice code, Predicate<ClassInfo> isUsers) {
    code.sites(FieldInsnNode.class)
        .map(site -> (FieldInsnNode) site.instruction())
        .filter(read -> read.owner.equals(LOCALE))
        .forEach(read -> addConstant(read.name));
    Set<ClassInfo> makers =
        code.reached().stream()
            .filter(Locales::makesLocales)
            .map(MethodInfo::owner)
            .collect(Collectors.toSet());
    code.reached().stream()
        .filter(
            method ->
                makers.contains(method.owner())
                    || (!makers.isEmpty() && isUsers.test(method.owner())))
        .flatMap(method -> LiveCode.textsIn(method.instructions(AbstractInsnNode.class)))
        .forEach(this::addPart);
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
  List<Named> lacking(String tag) {
    Locale locale = Locale.forLanguageTag(tag);
    String name =
        locale.getLanguage() + (locale.getCountry().isEmpty() ? "" : "_" + locale.getCountry());
    return LANGUAGES.contains(locale.getLanguage()) && !needs(new Bundle("", name))
        ? List.of(new Named(Named.Kind.LOCALE, name.replace('_', '-'), ""))
        : List.of();
  }

  static String ruleFor(Bundle bundle) {
    // A variant of two letters, as in no_NO_NY, is no part of a language tag.
    return Named.Kind.LOCALE.rule(
        bundle.locale().replaceFirst("(_[A-Z]{2})_.*", "$1").replace('_', '-'));
  }

  private void addPart(String text) {
    if (text.length() == 2) {
      countries.add(text.toUpperCase(Locale.ROOT));
    }
    boolean unused = text.equals(Named.ALL) || add(text);
  }

  private void addConstant(String field) {
    try {
      if (Locale.class.getField(field).get(null) instanceof Locale constant) {
        addPart(constant.toLanguageTag());
      }
    } catch (ReflectiveOperationException e) {
      // The code would fail to link.
    }
  }

  private static boolean makesLocales(MethodInfo method) {
    return method.instructions(AbstractInsnNode.class).stream()
        .map(Uses::targetOf)
        .anyMatch(
            call ->
                call != null
                    && call.getOwner().startsWith(LOCALE)
                    && call.getDesc().startsWith("(Ljava/lang/String;"));
  }
}
