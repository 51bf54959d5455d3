package dev.genet.internal.partitioner.reach;

import com.google.common.collect.Sets;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.objectweb.asm.Opcodes;

/**
 * Finds the rules without which the enclave would miss what a traced run looked up. Each is applied
 * as it is found, since the code that it brings in may name what the next one would have.
 */
public final class MissingRules {
  private final Program program;
  private final Solver solver;
  private final Set<String> rules = new TreeSet<>();

  public MissingRules(Solver solver) {
    this.program = solver.program;
    this.solver = solver;
  }

  /**
   * The rules for the application, the lookups that the enclave would make, and the partition that
   * the rules would give.
   */
  public record Mended(List<String> rules, List<Lookup> ofEnclave, Partition partition) {}

  public static Mended of(
      Program program,
      Configuration configuration,
      List<Hint> hints,
      List<Lookup> lookups,
      Diagnostics diagnostics) {
    Crossability crossability = new Crossability(program, configuration);
    Partition partition =
        Reachability.ofHost(program, configuration, crossability, Cache.NONE, diagnostics)
            .partition(hints);
    EnclaveSide enclave = new EnclaveSide(program, configuration, crossability);
    partition.entryMethods().forEach(enclave::open);
    hints.forEach(enclave::add);
    enclave.admit(partition.inbound());
    enclave.stub(partition.stubs().types(), partition.stubs().methods());
    enclave.settle(
        new Crossings.Calls(
            partition.entryMethods(),
            partition.stubs().methods(),
            partition.stubs().facts().used()));
    MissingRules missing = new MissingRules(enclave.solver);
    Set<String> ofHost = namesOf(partition.host().reached());
    List<Lookup> ofEnclave = new ArrayList<>();
    List<Lookup> open = new ArrayList<>(lookups);
    // Code that a rule brings in may be what made a further lookup.
    for (int before = -1; before < ofEnclave.size(); ) {
      before = ofEnclave.size();
      Set<String> inEnclave = namesOf(enclave.solver.reached());
      Set<String> onlyOfHost = Sets.difference(ofHost, inEnclave);
      Map<Boolean, List<Lookup>> byHost =
          open.stream()
              .collect(
                  Collectors.partitioningBy(
                      lookup ->
                          lookup.callers().stream().anyMatch(onlyOfHost::contains)
                              || isOfLogging(
                                  lookup, inEnclave, configuration.frameworks().logFacades())));
      open = byHost.getOrDefault(true, List.of());
      List<Lookup> inside = byHost.getOrDefault(false, List.of());
      ofEnclave.addAll(inside);
      missing.serve(inside);
    }
    return new Mended(missing.rules(), ofEnclave, partition.with(enclave.slice()));
  }

  /** A logging API seeks its back end on the host. A {@code toString} that it calls runs inside. */
  private static boolean isOfLogging(Lookup lookup, Set<String> inEnclave, List<String> facades) {
    Predicate<String> logs = caller -> facades.stream().anyMatch(caller::startsWith);
    return lookup.callers().stream()
        .takeWhile(caller -> logs.test(caller) || !inEnclave.contains(caller))
        .anyMatch(caller -> logs.test(caller) && !inEnclave.contains(caller));
  }

  /** As {@link Lookup#callers} has them. */
  private static Set<String> namesOf(Set<MethodInfo> methods) {
    return methods.stream()
        .map(method -> method.owner() + "#" + method.signature())
        .collect(Collectors.toSet());
  }

  public void serve(List<Lookup> lookups) {
    // A rule for a whole class makes those for its members needless, so it goes first.
    lookups.stream()
        .filter(lookup -> !lookup.kind().isOfNamedPart())
        .map(Lookup::withoutCallers)
        .distinct()
        .sorted(
            Comparator.comparing(
                lookup ->
                    lookup.kind().name().startsWith("ALL_")
                        ? 0
                        : lookup.kind() == Lookup.Kind.CLASS ? 2 : 1))
        .forEachOrdered(this::serve);
  }

  public List<String> rules() {
    return List.copyOf(rules);
  }

  private void serve(Lookup lookup) {
    if (lookup.kind() == Lookup.Kind.RESOURCE) {
      String path = lookup.subject().replaceFirst("^/", "");
      if (program.classPath().resources().containsKey(path)
          && solver.reasonsForResource(path).isEmpty()) {
        add("Resource", path);
        solver.keepResource(path, Reason.root(Cause.RESOURCE_RULE));
        solver.solve();
      }
      return;
    }
    ClassInfo type = program.find(lookup.subject().replaceAll("^\\[+L|;$", "").replace('.', '/'));
    if (type == null || type.isPlatform()) {
      return;
    }
    switch (lookup.kind()) {
      case CLASS ->
          includeUnless(
              solver.kept().contains(type)
                  && type.lineage().stream()
                      .filter(owner -> !owner.isPlatform())
                      .flatMap(owner -> owner.methods().stream())
                      .filter(MethodInfo::isInitializer)
                      .allMatch(this::canRun),
              type);
      case CONSTRUCTOR ->
          includeUnless(
              type.isAbstract()
                  || (solver.isExposed(type)
                      && type.methods().stream()
                          .filter(m -> m.isConstructor() && takes(m, lookup.name()))
                          .allMatch(this::canRun)),
              type);
      case METHOD, METHOD_DECLARATION ->
          type.supertypes()
              .forEach(
                  owner ->
                      includeMembers(
                          owner.methods().stream().filter(m -> m.name().equals(lookup.name())),
                          lookup.kind() == Lookup.Kind.METHOD
                              ? this::canRun
                              : solver.kept()::contains));
      case FIELD ->
          type.supertypes()
              .forEach(
                  owner ->
                      includeMembers(
                          owner.fields().stream().filter(f -> f.name().equals(lookup.name())),
                          solver::isExposed));
      case ALL_METHODS -> includeUnless(hasAll(methodsOf(type)), type);
      case ALL_FIELDS -> includeUnless(hasAll(type.fields().stream()), type);
      case ALL_CONSTRUCTORS ->
          includeUnless(hasAll(type.methods().stream().filter(MethodInfo::isConstructor)), type);
      case ALL_PUBLIC_METHODS ->
          type.supertypes()
              .forEach(
                  owner ->
                      includeUnless(
                          hasAll(methodsOf(owner).filter(m -> m.has(Opcodes.ACC_PUBLIC))), owner));
      case ALL_PUBLIC_FIELDS ->
          type.supertypes()
              .forEach(
                  owner ->
                      includeUnless(
                          hasAll(owner.fields().stream().filter(f -> f.has(Opcodes.ACC_PUBLIC))),
                          owner));
      default ->
          type.node().innerClasses.stream()
              .filter(inner -> type.name().equals(inner.outerName))
              .map(inner -> program.find(inner.name))
              .filter(Objects::nonNull)
              .forEach(inner -> includeUnless(solver.kept().contains(inner), inner));
    }
  }

  private static boolean takes(MethodInfo constructor, String parameters) {
    return parameters.isEmpty() || constructor.descriptor().startsWith(parameters);
  }

  private static Stream<MethodInfo> methodsOf(ClassInfo type) {
    return type.methods().stream()
        .filter(method -> !method.isConstructor() && !method.isInitializer());
  }

  /**
   * One that is only declared has a trap for its code, and one that is not exposed may have some.
   */
  private boolean canRun(Item method) {
    return solver.isExposed(method)
        || solver.virtualCalls().getOrDefault(method.owner(), Set.of()).contains(method);
  }

  private boolean hasAll(Stream<? extends Item> members) {
    return members.allMatch(solver.kept()::contains);
  }

  private void includeUnless(boolean present, ClassInfo type) {
    if (!present && !type.isPlatform()) {
      add("Include", type.toString());
      solver.use(type, Reason.root(Cause.INCLUDE_RULE));
      solver.solve();
    }
  }

  private void includeMembers(Stream<? extends Item> namesakes, Predicate<Item> isThere) {
    List<? extends Item> members =
        namesakes.filter(member -> !member.owner().isPlatform()).toList();
    if (!members.stream().allMatch(isThere)) {
      add("Include", members.get(0).toString().replaceFirst("\\(.*", ""));
      members.forEach(member -> solver.use(member, Reason.root(Cause.INCLUDE_RULE)));
      solver.solve();
    }
  }

  public void add(String rule, String text) {
    rules.add("<" + rule + ">" + StringEscapeUtils.escapeXml10(text) + "</" + rule + ">");
  }
}
