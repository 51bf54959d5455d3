package dev.genet.internal.partitioner.report;

import dev.genet.internal.jvm.NativeLibraries;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.config.TaintRules;
import dev.genet.internal.model.plan.Capabilities;
import dev.genet.internal.partitioner.jdk.JdkSlice;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.tree.MethodInsnNode;

/** Gathers the facts of a build into a {@link Report}. */
public final class Reporter {
  private Reporter() {}

  public static Report of(
      Program program,
      Configuration configuration,
      Partition partition,
      JdkSlice jdk,
      JdkSurvey survey,
      List<String> nativesWithoutModel,
      SigningKey key,
      Report.Housing housing,
      List<Diagnostic> warnings)
      throws IOException {
    Slice slice = partition.enclave();
    Sizes sizes = new Sizes(program, slice, jdk, survey, configuration.taint().isOn());
    Map<Item, Reason> ofJdk = new LinkedHashMap<>(jdk.kept());
    // A field of the JDK is seldom asked about, and its methods show who uses it.
    ofJdk.keySet().removeIf(FieldInfo.class::isInstance);
    return new Report(
        1,
        configuration.confinement().backend().toString(),
        housing,
        Protection.of(configuration, housing),
        new Report.Signer(key.subject(), key.fingerprint(), key.development()),
        program.jdk().version(),
        Objects.toString(configuration.jvm().trimmed(), "stock"),
        new Report.Defaults(
            configuration.jvm().defaults().locale().toLanguageTag(),
            configuration.jvm().defaults().zone(),
            configuration.jvm().defaults().charset()),
        jdk.namedParts(),
        List.copyOf(NativeLibraries.ofSystem(program.jdk(), Capabilities.of(configuration))),
        names(configuration.entryClasses()),
        names(partition.entryMethods()),
        names(partition.closed()),
        names(configuration.boundary().shields().values()),
        names(partition.callbackMethods()),
        names(configuration.boundary().sharedStatics()),
        taint(configuration.taint(), nativesWithoutModel),
        Sizes.sum("total", sizes.classPath.stream()),
        Sizes.sum("all told", Stream.concat(sizes.classPath.stream(), sizes.platform.stream())),
        sizes.classPath,
        sizes.platform,
        sizes.packages,
        HeavyCalls.of(slice, jdk),
        warnings,
        duplicates(program),
        slice.missing().entrySet().stream()
            .map(missing -> new Report.Missing(missing.getKey(), List.copyOf(missing.getValue())))
            .toList(),
        slice.unresolved().stream()
            .map(Reporter::lookup)
            .distinct()
            .sorted(Comparator.comparing(Report.Lookup::site))
            .toList(),
        InputRules.of(partition.profiles()),
        names(partition.inbound()),
        names(partition.outbound()),
        configuration.settings(),
        List.copyOf(configuration.nativeLibraries().keySet()),
        kept(slice.resources(), jdk.resources()),
        kept(slice.kept(), ofJdk));
  }

  private static Report.Taint taint(TaintRules rules, List<String> nativesWithoutModel) {
    Stream<String> shield =
        Stream.of(
            "dev.genet.ShieldKey#decrypt(byte[], byte[])",
            "dev.genet.Secrets",
            "dev.genet.Sealing#unseal(byte[], byte[])",
            "encrypted mounts");
    Stream<String> encrypting =
        Stream.of("ShieldKey#encrypt", "ShieldKey#encryptDeterministically", "Sealing#seal")
            .map(name -> "dev.genet." + name + "(byte[], byte[])");
    return new Report.Taint(
        rules.mode().toString(),
        Stream.concat(names(rules.secrets()).stream(), shield.filter(any -> rules.isOn())).toList(),
        Stream.concat(names(rules.declassifiers()).stream(), encrypting.filter(any -> rules.isOn()))
            .toList(),
        nativesWithoutModel);
  }

  private static List<Report.Duplicate> duplicates(Program program) {
    List<Report.Duplicate> duplicates = new ArrayList<>();
    program
        .classPath()
        .classes()
        .forEach(
            (name, holders) -> {
              List<String> labels =
                  Stream.concat(
                          program.jdk().ownsPackageOf(name) ? Stream.of("the JDK") : Stream.empty(),
                          holders.stream().map(Container::label))
                      .toList();
              if (labels.size() > 1) {
                duplicates.add(
                    new Report.Duplicate(
                        name.replace('/', '.'), labels.get(0), labels.subList(1, labels.size())));
              }
            });
    return duplicates;
  }

  private static Report.Lookup lookup(Site site) {
    return new Report.Lookup(
        site.toString(),
        site.instruction() instanceof MethodInsnNode call
            ? call.owner.replace('/', '.') + "#" + call.name
            : "a method reference");
  }

  /** The application's come first, also in the page's search. */
  private static List<Report.Kept> kept(Map<?, Reason> ofProgram, Map<?, Reason> ofJdk) {
    return Stream.concat(kept(ofProgram), kept(ofJdk)).toList();
  }

  private static Stream<Report.Kept> kept(Map<?, Reason> reasons) {
    return reasons.entrySet().stream()
        .map(
            entry ->
                new Report.Kept(
                    entry.getKey().toString(),
                    entry.getValue().kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    entry.getValue().by() == null ? null : String.valueOf(entry.getValue().by())))
        .sorted(Comparator.comparing(Report.Kept::name));
  }

  private static List<String> names(Collection<?> things) {
    return things.stream().map(Object::toString).sorted().toList();
  }
}
