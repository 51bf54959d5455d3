package dev.genet.internal.model.integration;

import dev.genet.internal.model.code.ClassInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a framework's integration declares in its {@link #FILE}; docs/integrations.md gives the
 * lines. It is data alone: the build never runs an integration's code. Classes go by internal name.
 *
 * @param framework the prefix of the classes that the framework supplies on the host
 * @param replaced for a class of the framework, the class that the enclave has in its place
 * @param replacingMethods classes whose static methods are the bodies of the framework's methods in
 *     the enclave
 * @param redirects classes whose static methods take the place of calls that the host makes
 * @param received types whose instances the driver makes by name
 * @param refusedEntries why a subtype of each cannot be an entry class
 * @param refusedCalls why the enclave cannot call each {@code class#member}
 */
public record Integration(
    String framework,
    List<Adaptation> adaptations,
    Map<String, String> replaced,
    List<String> replacingMethods,
    List<String> redirects,
    List<String> received,
    List<String> included,
    Map<String, String> refusedEntries,
    Map<String, String> refusedCalls) {

  public static final String FILE = "META-INF/genet/integration.txt";

  /** An entry class of this type gets an adapter on the host, and a driver in the enclave. */
  public record Adaptation(String type, String adapter, String driver) {}

  static Integration parse(String text) {
    Statements all = new Statements(text);
    return new Integration(
        all.words("framework").get(0),
        all.of("adapt").map(words -> new Adaptation(words[0], words[1], words[2])).toList(),
        all.pairs("replace"),
        all.words("replace-methods"),
        all.words("redirect"),
        all.words("receive"),
        all.words("include"),
        all.messages("refuse-entry"),
        all.messages("refuse-call"));
  }

  boolean concerns(ClassInfo entry) {
    return adaptationOf(entry) != null || refusalOf(entry) != null;
  }

  public @Nullable Adaptation adaptationOf(ClassInfo entry) {
    return adaptations.stream()
        .filter(adaptation -> entry.isSubtypeOf(adaptation.type()))
        .findFirst()
        .orElse(null);
  }

  public @Nullable String refusalOf(ClassInfo entry) {
    return refusedEntries.keySet().stream()
        .filter(entry::isSubtypeOf)
        .map(refusedEntries::get)
        .findFirst()
        .orElse(null);
  }
}
