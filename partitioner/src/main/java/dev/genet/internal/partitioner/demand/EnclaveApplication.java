package dev.genet.internal.partitioner.demand;

import dev.genet.internal.codec.GeneratedCodec;
import dev.genet.internal.jvm.Capability;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.classpath.JdkTarget;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Plan;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.partitioner.jdk.JdkDemand;
import dev.genet.internal.partitioner.jdk.JdkSurvey;
import dev.genet.internal.partitioner.jdk.Premises;
import dev.genet.internal.partitioner.jdk.ShreddingRules;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.taint.ProgramWeaver;
import dev.genet.internal.taint.TaintDemand;
import dev.genet.internal.taint.Tracking;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shredded application as the enclave's JVM will see it, over the declarations of the JDK. All
 * here is done again after each edit, so none of it reads the JDK's code.
 */
public final class EnclaveApplication {
  private final Program program;
  private final JdkDemand demand;
  private final Map<Symbol, List<Edge>> askedBy;
  private final boolean namesTemporaryFolder;
  private final @Nullable ProgramWeaver weaver;

  /**
   * @param classes the program that was analysed
   * @param shredded the application's classes, and those that the build generated for it
   * @throws BadInputException if a rule names an algorithm, charset or locale that the JDK lacks
   */
  public EnclaveApplication(
      Plan plan, Program classes, SortedMap<String, byte[]> shredded, JdkSurvey survey) {
    JdkTarget target = classes.jdk().target();
    Tracking tracking = plan.taint().isOn() ? new Tracking(target, classes.runtime()) : null;
    program =
        Program.ofEnclaveDeclarations(
            classes.platform(),
            tracking == null ? classes.runtime() : tracking.runtime(),
            new ClassesInMemory(shredded));
    // An enclave with any codec has all that a codec can call, so none is a part of the demand.
    List<ClassInfo> own =
        shredded.keySet().stream()
            .filter(name -> !name.endsWith(GeneratedCodec.SUFFIX))
            .map(program::get)
            .toList();
    TaintDemand taint =
        tracking == null
            ? null
            : tracking.demandOf(plan.taint(), plan.boundary().entryClasses(), classes, own);
    weaver =
        tracking == null || taint == null
            ? null
            : tracking.weaverOfApplication(taint, plan.taint(), classes, program);

    CrossingValues crossing = new CrossingValues(plan, classes);
    NamedParts named = new NamedParts(plan, survey);
    ApplicationFacts facts = new ApplicationFacts(plan, program, own, crossing, named.locales());
    ShreddingRules rules = new ShreddingRules(target);
    SortedSet<String> conditions = facts.holdingAmong(rules);
    RootFinder roots = new RootFinder(plan, program, own, survey.implementations());
    roots.followCode(classes.classPath());
    roots.followRules(named.included(), facts.uses("java.util.ServiceLoader"));
    crossing.keepIn(roots.solver);
    if (rules
        .withVerb("deserialize")
        .anyMatch(rule -> !Collections.disjoint(rule.conditions(), conditions))) {
      roots.deserialize();
    }
    demand =
        new JdkDemand(
            new Premises(
                conditions,
                crossing.enteringOfJdk(),
                named.locales(),
                uncutBy(plan),
                resourcesOf(plan, classes.jdk()),
                taint),
            roots.solve(),
            Subclasses.of(roots.solver.instantiated()),
            plan.rules().excluded().ofClasses(classes.jdk()::ownsPackageOf));
    askedBy = roots.reasons();
    namesTemporaryFolder = facts.holdsText("java.io.tmpdir");
  }

  public JdkDemand demand() {
    return demand;
  }

  /**
   * Why the demand has each of the JDK's items, which is no part of it. The linker gives these the
   * cause {@link Cause#APPLICATION}.
   */
  public Map<Symbol, List<Edge>> askedBy() {
    return askedBy;
  }

  /** What its own code needs, beyond what the JDK's does. */
  public Set<Capability> capabilities() {
    return namesTemporaryFolder ? Set.of(Capability.TEMPORARY_FILES) : Set.of();
  }

  /** Takes some of its class files, by any names. Without taint tracking they stay as they are. */
  public SortedMap<String, byte[]> weave(SortedMap<String, byte[]> classFiles) {
    return weaver == null ? classFiles : weaver.weaveClasses(classFiles);
  }

  /** The native methods, of the classes woven so far, that taint all they can write. */
  public SortedSet<String> withoutModel() {
    return weaver == null ? Collections.emptySortedSet() : weaver.withoutModel();
  }

  /** What a traced lookup finds in the JDK: a class of the application shows what it inherits. */
  public Stream<Lookup> partInJdk(Lookup lookup) {
    ClassInfo type = program.find(lookup.subject().replace('.', '/'));
    if (type == null || !Subclasses.isOwn(type)) {
      return Stream.of(lookup);
    }
    Stream<ClassInfo> inherited =
        switch (lookup.kind()) {
          case METHOD, METHOD_DECLARATION, FIELD, ALL_PUBLIC_METHODS, ALL_PUBLIC_FIELDS ->
              type.supertypes().stream();
          case CLASS -> type.lineage().stream();
          default -> Stream.empty();
        };
    return inherited
        .filter(parent -> !Subclasses.isOwn(parent))
        .map(parent -> new Lookup(lookup.kind(), parent.toString(), lookup.name()));
  }

  private static SortedSet<Symbol> uncutBy(Plan plan) {
    SortedSet<Symbol> uncut = new TreeSet<>();
    plan.jdk()
        .uses()
        .forEach(
            (item, edges) -> {
              if (edges.stream().anyMatch(edge -> edge.cause() == Cause.INCLUDE_RULE)) {
                uncut.add(item);
              }
            });
    return uncut;
  }

  private static SortedSet<String> resourcesOf(Plan plan, JdkImage jdk) {
    return plan.rules().resources().stream()
        .filter(path -> jdk.modules().values().stream().anyMatch(module -> module.has(path)))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
