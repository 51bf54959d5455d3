package dev.genet.internal.partitioner.report;

import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Jvm;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.model.plan.TaintPolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Gathers the facts of a build into a {@link Report}. */
public final class Reporter {
  private static final List<String> BUILT_IN_SOURCES =
      List.of(
          "dev.genet.ShieldKey#decrypt(byte[], byte[])",
          "dev.genet.Secrets",
          "dev.genet.Sealing#unseal(byte[], byte[])",
          "encrypted mounts",
          "the input of a shielded job");
  private static final List<String> BUILT_IN_DECLASSIFIERS =
      List.of(
          "dev.genet.ShieldKey#encrypt(byte[], byte[])",
          "dev.genet.ShieldKey#encryptDeterministically(byte[], byte[])",
          "dev.genet.Sealing#seal(byte[], byte[])",
          "the encrypted output of a shielded job");

  /**
   * What linking found.
   *
   * @param demands for each item of the JDK that the application asks for, why it does
   * @param generated the class files that the build added to the enclave
   * @param warnings the plan's, and then those of linking
   */
  public record Linked(
      JdkChapter jdk,
      Map<Symbol, List<Edge>> demands,
      List<String> nativesWithoutModel,
      Collection<String> systemLibraries,
      Collection<byte[]> generated,
      List<Diagnostic> warnings) {}

  /** All that a build says of itself. The page shows more than the JSON has. */
  public record Account(Report report, Inventory inventory, TaintPolicy taint) {}

  private Reporter() {}

  public static Account of(
      Plan plan,
      Program program,
      Cache cache,
      Linked linked,
      Report.Signer signer,
      Report.Housing housing) {
    KeptCode kept = plan.enclave();
    JdkChapter jdk = linked.jdk();
    KeptGraph graph = new KeptGraph(plan, program, jdk, linked.demands());
    Sizes classPath = Sizes.ofClassPath(program, cache, graph.nodes);
    Sizes platform = new Sizes();
    jdk.packages().forEach(platform::add);
    Map<String, List<Report.Size>> packages = new LinkedHashMap<>(classPath.packages);
    packages.putAll(platform.packages);
    InputRules inputRules = InputRules.of(plan.inputs());
    Jvm jvm = plan.capabilities().jvm();
    Report report =
        new Report(
            Report.VERSION,
            plan.capabilities().confinement().backend().toString(),
            housing,
            Protection.of(plan, housing),
            signer,
            program.jdk().version(),
            Objects.toString(jvm.trimmed(), "stock"),
            new Report.Defaults(
                jvm.defaults().locale().toLanguageTag(),
                jvm.defaults().zone(),
                jvm.defaults().charset()),
            new LinkedHashMap<>(plan.jdk().defaultUses()),
            jdk.namedParts(),
            List.copyOf(linked.systemLibraries()),
            binaryNames(plan.boundary().entryClasses()),
            names(plan.boundary().entryMethods()),
            names(plan.host().closed()),
            binaryNames(plan.boundary().shields().values()),
            names(plan.boundary().callbackMethods()),
            CallbackPlace.allOf(plan, inputRules),
            names(plan.boundary().sharedStatics()),
            taint(plan.taint(), linked.nativesWithoutModel()),
            Sizes.sum("total", classPath.libraries),
            Sizes.sum(
                "all told",
                joined(
                    joined(classPath.libraries, platform.libraries),
                    List.of(Sizes.ofGenerated(linked.generated())))),
            classPath.libraries,
            platform.libraries,
            packages,
            HeavyCalls.of(plan, program, graph),
            linked.warnings(),
            duplicates(program),
            kept.missing().entrySet().stream()
                .map(missing -> new Report.Missing(missing.getKey(), missing.getValue()))
                .toList(),
            kept.unresolved().stream()
                .map(lookup -> new Report.Lookup(lookup.site(), lookup.call()))
                .sorted(Comparator.comparing(Report.Lookup::site))
                .toList(),
            inputRules,
            binaryNames(plan.boundary().inbound()),
            binaryNames(plan.boundary().outbound()),
            plan.capabilities().settings(),
            List.copyOf(plan.capabilities().nativeLibraries().keySet()),
            resources(kept, linked),
            KeptItems.of(graph));
    return new Account(report, Inventory.of(plan, program, graph, jdk, report), plan.taint());
  }

  private static Report.Taint taint(TaintPolicy policy, List<String> nativesWithoutModel) {
    return new Report.Taint(
        policy.mode().toString(),
        joined(names(policy.secrets()), policy.isOn() ? BUILT_IN_SOURCES : List.of()),
        joined(names(policy.declassifiers()), policy.isOn() ? BUILT_IN_DECLASSIFIERS : List.of()),
        nativesWithoutModel);
  }

  private static List<Report.Duplicate> duplicates(Program program) {
    List<Report.Duplicate> duplicates = new ArrayList<>();
    for (Map.Entry<String, List<Container>> type : program.classPath().classes().entrySet()) {
      boolean inJdk = program.jdk().ownsPackageOf(type.getKey());
      if (inJdk || type.getValue().size() > 1) {
        List<String> labels =
            joined(
                inJdk ? List.of("the JDK") : List.of(),
                type.getValue().stream().map(Container::label).toList());
        duplicates.add(
            new Report.Duplicate(
                type.getKey().replace('/', '.'), labels.get(0), labels.subList(1, labels.size())));
      }
    }
    return duplicates;
  }

  /** The application's come first. */
  private static List<Report.Resource> resources(KeptCode code, Linked linked) {
    List<Report.Resource> resources = new ArrayList<>();
    code.resources()
        .forEach(
            (name, kept) ->
                resources.add(
                    new Report.Resource(
                        name, kept.reason().kind(), Objects.toString(kept.reason().by(), null))));
    resources.addAll(linked.jdk().resources());
    return resources;
  }

  static List<String> binaryNames(Collection<String> internalNames) {
    return names(internalNames.stream().map(Symbol::ofClass).toList());
  }

  private static List<String> names(Collection<?> things) {
    List<String> names = new ArrayList<>();
    for (Object thing : things) {
      names.add(thing.toString());
    }
    Collections.sort(names);
    return names;
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
