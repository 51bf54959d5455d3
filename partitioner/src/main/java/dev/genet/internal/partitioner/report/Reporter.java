package dev.genet.internal.partitioner.report;

import dev.genet.internal.jvm.RuntimeImage;
import dev.genet.internal.model.Diagnostic;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.partitioner.sign.SigningKey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Gathers the facts of a build into a {@link Report}. */
public final class Reporter {
  private static final List<String> PROTECTION =
      List.of(
          "The enclave is an ordinary second process, without a jail or any hardware protection. Root, the operating system and other"
              + " programs of the same user can read its memory.",
          "The signature catches damaged and mixed-up files. It does not stop someone who controls this folder or the launch.",
          "Taint tracking is off: nothing stops the enclave's code from returning a secret.",
          "The enclave has the whole JDK. The figures count application and library code only.");

  private Reporter() {}

  public static Report of(
      Program program,
      Configuration configuration,
      Partition partition,
      SigningKey key,
      List<Diagnostic> warnings)
      throws IOException {
    Slice slice = partition.enclave();
    IdentityHashMap<Container, Map<String, Report.Size>> byPackage = sizes(program, slice);
    List<Report.Size> sizes = new ArrayList<>();
    Map<String, List<Report.Size>> packages = new LinkedHashMap<>();
    for (Container container : program.classPath().containers()) {
      Collection<Report.Size> parts = byPackage.getOrDefault(container, Map.of()).values();
      if (!parts.isEmpty()) {
        sizes.add(
            parts.stream().reduce(new Report.Size(container.label(), 0, 0, 0, 0), Reporter::sum));
        packages.computeIfAbsent(container.label(), label -> new ArrayList<>()).addAll(parts);
      }
    }
    return new Report(
        1,
        "process",
        protection(configuration),
        new Report.Signer(key.subject(), key.fingerprint(), key.development()),
        program.jdk().version(),
        List.copyOf(RuntimeImage.systemLibraries(program.jdk().home(), configuration)),
        names(configuration.entryClasses()),
        names(partition.doors()),
        names(partition.closed()),
        names(configuration.boundary().shields().values()),
        names(partition.callbackMethods()),
        names(configuration.boundary().sharedStatics()),
        sizes.stream().reduce(new Report.Size("total", 0, 0, 0, 0), Reporter::sum),
        sizes,
        packages,
        HeavyCalls.of(slice),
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
        kept(slice.resources()),
        kept(slice.kept()));
  }

  private static List<String> protection(Configuration configuration) {
    Stream<String> keys =
        Stream.ofNullable(configuration.boundary().insecureKeyFile())
            .map(
                file ->
                    "Shields take their keys from "
                        + file
                        + ", a plain file that the host can read.");
    return Stream.concat(PROTECTION.stream(), keys).toList();
  }

  private static IdentityHashMap<Container, Map<String, Report.Size>> sizes(
      Program program, Slice slice) {
    IdentityHashMap<Container, Map<String, Report.Size>> sizes = new IdentityHashMap<>();
    for (String name : program.classNames().toList()) {
      ClassNode skimmed = program.skim(name);
      if (skimmed != null) {
        boolean kept = slice.classNames().contains(name);
        long methods =
            (kept ? program.get(name).methods() : List.<MethodInfo>of())
                .stream()
                    .filter(m -> slice.reached().contains(m) || (m.isAbstract() && slice.keeps(m)))
                    .count();
        String inPackage = name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
        sizes
            .computeIfAbsent(
                Objects.requireNonNull(program.containerOf(name)), key -> new TreeMap<>())
            .merge(
                inPackage,
                new Report.Size(inPackage, 1, kept ? 1 : 0, skimmed.methods.size(), (int) methods),
                Reporter::sum);
      }
    }
    return sizes;
  }

  private static Report.Size sum(Report.Size a, Report.Size b) {
    return new Report.Size(
        a.name(),
        a.classesBefore() + b.classesBefore(),
        a.classesAfter() + b.classesAfter(),
        a.methodsBefore() + b.methodsBefore(),
        a.methodsAfter() + b.methodsAfter());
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

  private static List<Report.Kept> kept(Map<?, Reason> reasons) {
    return reasons.entrySet().stream()
        .map(
            entry ->
                new Report.Kept(
                    entry.getKey().toString(),
                    entry.getValue().kind().name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    entry.getValue().by() == null ? null : String.valueOf(entry.getValue().by())))
        .sorted(Comparator.comparing(Report.Kept::name))
        .toList();
  }

  private static List<String> names(Collection<?> things) {
    return things.stream().map(Object::toString).sorted().toList();
  }
}
