package dev.genet.internal.audit;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an enclave trusts and how it can be reached. The keys of its JSON are these names.
 *
 * @param application its input, coordinates and commit; null if the folder's release recorded none
 * @param callbacks what stays on the host; null if the folder's release only queued callbacks
 * @param flows the streams, iterators and futures that cross; null if none does
 * @param usualExceptions what every callback may throw; null if there is none
 * @param inputRules for each entry method, the classes at each path
 * @param uses for each kind of power, the methods that give it, each with its callers
 */
public record Inspection(
    String signer,
    Origin.@Nullable Subject application,
    Totals totals,
    Map<String, List<String>> configuration,
    List<Input> inputs,
    List<String> insecureOptions,
    List<String> entryMethods,
    Map<String, String> shields,
    List<String> callbackMethods,
    @Nullable Map<String, CallbackPlace> callbacks,
    @Nullable Flows flows,
    @Nullable List<String> usualExceptions,
    List<String> sharedStatics,
    List<String> declassifiers,
    List<String> settings,
    Map<String, Map<String, List<String>>> inputRules,
    List<Size> code,
    Map<String, Map<String, Set<String>>> uses) {
  /** {@code traps} are the methods that have only a trap, and do not count among the others. */
  public record Totals(long classes, long methods, long traps, long lines) {}

  public record Input(String name, @Nullable String coordinates, String sha256) {}

  /** For each type, the methods that the other side may call. */
  public record Flows(Map<String, List<String>> ofHost, Map<String, List<String>> ofEnclave) {}

  /** Methods are those that have their code, or never had any. */
  public record Size(String name, long classes, long methods, long lines) {}

  public static Inspection of(Enclave enclave) {
    Boundary boundary = enclave.boundary;
    Origin origin = enclave.origin;
    Map<String, List<String>> configuration = new TreeMap<>(origin.rules());
    configuration.put(
        "EntryClass",
        boundary.methods().stream()
            .map(Member::owner)
            .filter(owner -> FlowKind.ofAdapter(owner) == null)
            .distinct()
            .toList());
    configuration.put(
        "Limits", List.of(boundary.byteLimit() + " bytes, " + boundary.objectLimit() + " objects"));
    configuration.put("Callback", boundary.callbackTypes());
    if (enclave.logs != null) {
      configuration.put("Log", enclave.logs.rules());
      configuration.put("log texts that are not withheld", enclave.logs.constants());
    }
    configuration.put("Owner", boundary.owners());
    configuration.put("Mount", enclave.jail.mounts());
    configuration.put("formerKey", enclave.jail.formerKeys());
    configuration.put("Backend", List.of(enclave.jail.backend()));
    configuration.put("Version", List.of(enclave.jail.version()));
    configuration.put("threads", List.of(Integer.toString(boundary.threads())));
    configuration.put("withholdMessages", List.of(Boolean.toString(boundary.withholdMessages())));
    configuration.remove("Declassify");
    configuration.values().removeIf(List::isEmpty);
    InputPaths paths = new InputPaths(enclave.inputs);
    return new Inspection(
        enclave.verdict.signer(),
        origin.application(),
        totalsOf(enclave),
        configuration,
        Stream.concat(Stream.of(origin.genet(), origin.jdk()), origin.classPath().stream())
            .map(input -> new Input(input.name(), input.coordinates(), input.sha256()))
            .toList(),
        enclave.insecureOptions(),
        boundary.methods().stream().map(Member::toString).toList(),
        boundary.shields(),
        boundary.callbackMethods().stream().map(Member::toString).toList(),
        boundary.queuesCallbacks() ? null : paths.callbacks(),
        flowsOf(boundary),
        paths.usualExceptions.isEmpty() ? null : List.copyOf(paths.usualExceptions),
        boundary.sharedStatics(),
        declassifiersOf(enclave),
        boundary.settings(),
        paths.rules,
        sizesOf(enclave),
        Powers.usesIn(enclave));
  }

  private static Totals totalsOf(Enclave enclave) {
    Collection<ClassFile> classes = enclave.classes.values();
    long methods = enclave.methodCount();
    return new Totals(
        classes.size(),
        methods,
        classes.stream().mapToLong(type -> type.methods.size()).sum() - methods,
        classes.stream().mapToLong(ClassFile::lines).sum());
  }

  private static @Nullable Flows flowsOf(Boundary boundary) {
    Flows flows = new Flows(new TreeMap<>(), new TreeMap<>());
    for (Boundary.Stub stub : boundary.stubs()) {
      FlowKind kind = FlowKind.ofStub(stub);
      if (kind != null) {
        flows
            .ofHost()
            .put(kind.type, namesOf(stub.methods().stream().map(boundary.callbackMethods()::get)));
      }
    }
    for (FlowKind kind : FlowKind.leaving(boundary)) {
      flows
          .ofEnclave()
          .put(
              kind.type,
              namesOf(
                  boundary.methods().stream()
                      .filter(method -> method.owner().equals(kind.adapter))));
    }
    return flows.ofHost().isEmpty() && flows.ofEnclave().isEmpty() ? null : flows;
  }

  private static List<String> namesOf(Stream<Member> methods) {
    return methods.map(Member::name).distinct().sorted().toList();
  }

  /** Those that the signer recorded, and those that the code shows. */
  private static List<String> declassifiersOf(Enclave enclave) {
    Stream<String> inCode =
        enclave.classes.values().stream()
            .filter(type -> type.isWoven() && !Tracking.isTracker(type))
            .flatMap(
                type ->
                    type.methods.keySet().stream()
                        .filter(
                            method ->
                                type.codeOf(method).references.stream()
                                    .anyMatch(use -> Tracking.declassifies(use.target()))))
            .map(Member::toString);
    return Stream.concat(enclave.origin.rulesNamed("Declassify").stream(), inCode)
        .distinct()
        .sorted()
        .toList();
  }

  private static List<Size> sizesOf(Enclave enclave) {
    Map<String, String> sources = new HashMap<>();
    enclave
        .origin
        .classPath()
        .forEach(input -> input.classes().forEach(name -> sources.put(name, input.name())));
    Map<String, List<ClassFile>> bySource =
        enclave.classes.values().stream()
            .collect(
                Collectors.groupingBy(
                    type ->
                        type.isGenets()
                            ? "Genet's runtime"
                            : enclave.isJdks(type)
                                ? "JDK: " + enclave.sourceOf(type)
                                : sources.getOrDefault(
                                    type.name(), "generated, or of no recorded input"),
                    TreeMap::new,
                    Collectors.toList()));
    return bySource.entrySet().stream()
        .map(
            source ->
                new Size(
                    source.getKey(),
                    source.getValue().size(),
                    source.getValue().stream().flatMap(ClassFile::kept).count(),
                    source.getValue().stream().mapToLong(ClassFile::lines).sum()))
        .toList();
  }
}
