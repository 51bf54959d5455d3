package dev.genet.internal.model.integration;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The stage between loading and analysis. It gives a new program, with the code of the integrations
 * that concern an entry class, and with the methods that those replace. It changes nothing that it
 * is given.
 */
public final class Lowering {
  private Lowering() {}

  public static Lowered lower(Program program, List<ClassInfo> entries, Diagnostics diagnostics) {
    return lower(program, entries, Installed.all(), diagnostics);
  }

  static Lowered lower(
      Program loaded, List<ClassInfo> entries, List<Installed> installed, Diagnostics diagnostics) {
    Map<Integration, Container> code = codeFor(entries, installed, diagnostics);
    Program program = code.isEmpty() ? loaded : withCode(loaded, code);
    SortedMap<String, byte[]> metadata = new TreeMap<>();
    installed.forEach(each -> metadata.putAll(each.metadata()));
    return new Lowered(
        program,
        new Frameworks(
            program,
            code,
            entries.stream().map(entry -> program.get(entry.name())).toList(),
            metadata));
  }

  private static Map<Integration, Container> codeFor(
      List<ClassInfo> entries, List<Installed> installed, Diagnostics diagnostics) {
    Map<Integration, Container> code = new LinkedHashMap<>();
    for (Installed each : installed) {
      List<Installed.Variant> variants =
          each.variants().stream()
              .filter(variant -> entries.stream().anyMatch(variant.integration()::concerns))
              .toList();
      if (variants.size() > 1) {
        diagnostics.error(
            entries.get(0),
            "and another entry class are for two versions of one framework. Give each version an enclave of its own. [GEN113]");
      } else if (variants.size() == 1) {
        code.put(variants.get(0).integration(), new IntegrationCode(each, variants.get(0)));
      }
    }
    return code;
  }

  private static Program withCode(Program loaded, Map<Integration, Container> code) {
    Program program = loaded.withIntegrations(List.copyOf(code.values()));
    Map<String, byte[]> rewritten =
        ReplacedMethods.in(
            program,
            code.keySet().stream().flatMap(each -> each.replacingMethods().stream()).toList());
    return rewritten.isEmpty() ? program : program.withRewritten(rewritten);
  }
}
