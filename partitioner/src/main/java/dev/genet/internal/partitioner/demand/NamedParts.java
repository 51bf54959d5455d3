package dev.genet.internal.partitioner.demand;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.Spelling;
import dev.genet.internal.model.config.Defaults;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.partitioner.jdk.Implementation;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.jdk.Locales;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The algorithms, charsets and locales that an enclave's rules and defaults name. */
final class NamedParts {
  private final Map<Implementation, Cause> included = new LinkedHashMap<>();
  private Locales locales = Locales.ENGLISH;

  /**
   * @throws BadInputException with each that the JDK lacks
   */
  NamedParts(Plan plan, JdkSurvey jdk) {
    Diagnostics diagnostics = new Diagnostics();
    Defaults defaults = plan.capabilities().jvm().defaults();
    Stream.concat(
            Stream.of(
                new Named(Named.Kind.LOCALE, defaults.locale().toLanguageTag(), "<Jvm>"),
                new Named(Named.Kind.CHARSET, defaults.charset(), "<Jvm>")),
            Stream.concat(
                plan.rules().includedNames().stream(),
                Defaults.choicesOfHost(
                    plan.capabilities().settings(), plan.rules().includedNames())))
        .forEach(
            named ->
                include(
                    named,
                    plan.rules().includedNames().contains(named)
                        ? Cause.INCLUDE_RULE
                        : Cause.DEFAULT_CHARSET,
                    jdk,
                    diagnostics));
    diagnostics.failIfAnyError();
    Stream.concat(
            plan.jdk().localeConstants().stream().map(field -> jdk.localeConstants().get(field)),
            plan.jdk().localeTexts().stream())
        .filter(Objects::nonNull)
        .forEach(text -> locales = locales.withPart(text));
  }

  Map<Implementation, Cause> included() {
    return included;
  }

  /** Also those that the code names. */
  Locales locales() {
    return locales;
  }

  private void include(Named named, Cause cause, JdkSurvey jdk, Diagnostics diagnostics) {
    boolean exists;
    if (named.kind() == Named.Kind.LOCALE) {
      locales = locales.with(named.name());
      exists = Locales.exist(named.name(), jdk);
    } else {
      List<Implementation> found = jdk.implementations().includedBy(named);
      found.forEach(one -> included.put(one, cause));
      exists = !found.isEmpty();
    }
    if (!exists) {
      String suggestion =
          Spelling.suggest(named.name(), jdk.implementations().namesOf(named.kind()));
      diagnostics.error(
          named.place(),
          "The enclave's JDK has no "
              + named.toString().replaceFirst(":", " ")
              + "."
              + (suggestion.isEmpty() ? " Check the name." : suggestion)
              + " [GEN140]");
    }
  }
}
