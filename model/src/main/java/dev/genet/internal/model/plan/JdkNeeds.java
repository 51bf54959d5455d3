package dev.genet.internal.model.plan;

import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What the enclave asks of the JDK and of Genet's runtime, beyond the instructions of its kept
 * code, its {@link Rules}, its {@link Capabilities} and what may enter it.
 *
 * @param classes those that the kept code and declarations name
 * @param uses the uses that no instruction shows: by rules, by reflection and by entry classes
 * @param methodsOfAnyClass names that are looked up on classes that the build does not know
 * @param outboundTypes the types that are declared for what leaves, the program's too
 * @param localeConstants the fields of {@code Locale} that are read where a locale may reach the
 *     enclave
 * @param localeTexts the strings that look like a language tag or a country, in such code that
 *     makes locales from strings
 * @param defaultUses for each default that genet.xml does not choose, the application's methods
 *     that use it
 */
public record JdkNeeds(
    SortedSet<String> classes,
    SortedMap<Symbol, List<Edge>> uses,
    SortedMap<String, List<Edge>> methodsOfAnyClass,
    SortedSet<String> outboundTypes,
    SortedSet<String> localeConstants,
    SortedSet<String> localeTexts,
    SortedMap<String, List<String>> defaultUses,
    boolean hasNativeMethods,
    boolean hasClassesBeforeJava7) {
  public JdkNeeds {
    classes = Frozen.set(classes);
    uses = Frozen.map(uses);
    methodsOfAnyClass = Frozen.map(methodsOfAnyClass);
    outboundTypes = Frozen.set(outboundTypes);
    localeConstants = Frozen.set(localeConstants);
    localeTexts = Frozen.set(localeTexts);
    defaultUses = Frozen.map(defaultUses);
  }
}
