package dev.genet.internal.model.integration;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The stage between loading and analysis. It gives a new program, with the code of the integrations
 * that concern an entry class or a library, and with the methods that those replace. It changes
 * nothing that it is given.
 */
public final class Lowering {
  private Lowering() {}

  /** {@code included} has the texts of the {@code Include} rules, with dots for nested classes. */
  public static Lowered lower(
      Program program, List<ClassInfo> entries, Set<String> included, Diagnostics diagnostics) {
    return lower(program, entries, included, Installed.all(), diagnostics);
  }

  static Lowered lower(
      Program loaded,
      List<ClassInfo> entries,
      Set<String> included,
      List<Installed> installed,
      Diagnostics diagnostics) {
    Map<Integration, Container> code = codeFor(loaded, entries, installed, diagnostics);
    Program program = code.isEmpty() ? loaded : withCode(loaded, code, entries, included);
    SortedMap<String, byte[]> metadata = new TreeMap<>();
    installed.forEach(each -> metadata.putAll(each.metadata()));
    return new Lowered(
        program,
        new Frameworks(
            program,
            code,
            entries.stream().map(entry -> program.get(entry.name())).toList(),
            metadata,
            installed.stream().flatMap(Installed::logFacades).sorted().toList()));
  }

  private static Map<Integration, Container> codeFor(
      Program loaded, List<ClassInfo> entries, List<Installed> installed, Diagnostics diagnostics) {
    Map<Integration, Container> code = new LinkedHashMap<>();
    for (Installed each : installed) {
      List<Installed.Variant> variants =
          each.variants().stream()
              .filter(variant -> variant.integration().appliesTo(loaded, entries))
              .toList();
      if (variants.size() > 1) {
        diagnostics.error(
            entries.get(0),
            "and another entry class are for two versions of one framework. Give each version an enclave of its own. [GEN113]");
      } else if (variants.size() == 1) {
        code.put(variants.get(0).integration(), new IntegrationCode(each, variants.get(0)));
      }
      each.libraries().stream()
          .filter(library -> library.integration().appliesTo(loaded, entries))
          .forEach(library -> code.put(library.integration(), new IntegrationCode(each, library)));
    }
    return code;
  }

  private static Program withCode(
      Program loaded,
      Map<Integration, Container> code,
      List<ClassInfo> entries,
      Set<String> included) {
    Program program = loaded.withIntegrations(List.copyOf(code.values()));
    Map<String, byte[]> rewritten =
        new HashMap<>(
            ReplacedMethods.in(
                program,
                code.keySet().stream().flatMap(each -> each.replacingMethods().stream()).toList()));
    // An adapter runs the lifecycle of the classes that it serves.
    List<ClassInfo> unadapted =
        entries.stream()
            .filter(
                entry -> code.keySet().stream().allMatch(each -> each.adaptationOf(entry) == null))
            .toList();
    rewritten.putAll(
        ManagedMembers.in(
            program,
            unadapted,
            code.keySet().stream().flatMap(each -> each.managed().stream()).toList(),
            included));
    return rewritten.isEmpty() ? program : program.withRewritten(rewritten);
  }
}
