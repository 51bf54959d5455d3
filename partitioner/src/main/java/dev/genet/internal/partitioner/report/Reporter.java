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
import java.util.stream.Stream;
import org.objectweb.asm.tree.MethodInsnNode;

/** Gathers the facts of a build into a {@link Report}. */
public final class Reporter {
  private static final List<String> PROTECTION =
      List.of(
          "The enclave is an ordinary second process, without a jail or any hardware protection. Root, the operating system and other"
              + " programs of the same user can read its memory.",
          "The signature catches damaged and mixed-up files. It does not stop someone who controls this folder or the launch.");

  private Reporter() {}

  public static Report of(
      Program program,
      Configuration configuration,
      Partition partition,
      JdkSlice jdk,
      JdkSurvey survey,
      List<String> nativesWithoutModel,
      SigningKey key,
      List<Diagnostic> warnings)
      throws IOException {
    Slice slice = partition.enclave();
    Sizes sizes = new Sizes(program, slice, jdk, survey);
    Map<Item, Reason> ofJdk = new LinkedHashMap<>(jdk.kept());
    // A field of the JDK is seldom asked about, and its methods show who uses it.
    ofJdk.keySet().removeIf(FieldInfo.class::isInstance);
    return new Report(
        1,
        "process",
        protection(configuration),
        new Report.Signer(key.subject(), key.fingerprint(), key.development()),
        program.jdk().version(),
        new Report.Defaults(
            configuration.defaults().locale().toLanguageTag(),
            configuration.defaults().zone(),
            configuration.defaults().charset()),
        jdk.namedParts(),
        List.copyOf(NativeLibraries.ofSystem(program.jdk().home(), configuration)),
        names(configuration.entryClasses()),
        names(partition.doors()),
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

  private static List<String> protection(Configuration configuration) {
    Stream<String> keys =
        Stream.ofNullable(configuration.boundary().insecureKeyFile())
            .map(
                file ->
                    "Shields take their keys from "
                        + file
                        + ", a plain file that the host can read.");
    Stream<String> granted =
        Stream.ofNullable(configuration.boundary().owner())
            .map(
                owner ->
                    "It takes keys and secrets only from the owner "
                        + owner
                        + ". Its evidence is simulated, so that owner must trust whoever has the key service's credential.");
    return Stream.of(
            PROTECTION.stream(), Stream.of(protection(configuration.taint())), keys, granted)
        .flatMap(some -> some)
        .toList();
  }

  private static String protection(TaintRules taint) {
    String sources =
        " Secret is what the shield API yields, and "
            + (taint.byDefault()
                ? "every field of entry and shield objects."
                : "what <Secret> names.");
    return switch (taint.mode()) {
      case OFF ->
          "Taint tracking is off: nothing stops the enclave's code from returning a secret.";
      case EXPLICIT ->
          "Taint tracking follows explicit flows: it does not see what a branch on a secret tells."
              + sources;
      case IMPLICIT ->
          "Taint tracking follows explicit and implicit flows: it does not see a branch that is not taken, timing or termination."
              + sources;
    };
  }

  private static Report.Taint taint(TaintRules rules, List<String> nativesWithoutModel) {
    Stream<String> shield =
        Stream.of("dev.genet.ShieldKey#decrypt(byte[], byte[])", "dev.genet.Secrets");
    Stream<String> encrypting =
        Stream.of("encrypt", "encryptDeterministically")
            .map(name -> "dev.genet.ShieldKey#" + name + "(byte[], byte[])");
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
