package dev.genet.internal.partitioner.jdk;

import com.google.common.collect.Streams;
import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.classpath.ClassesInMemory;
import dev.genet.internal.model.classpath.Container;
import dev.genet.internal.model.classpath.JdkImage;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Named;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.model.plan.Symbol;
import dev.genet.internal.model.rules.Statement;
import dev.genet.internal.partitioner.reach.DeclarationPlugin;
import dev.genet.internal.partitioner.reach.MissingRules;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solution;
import dev.genet.internal.partitioner.reach.Solver;
import dev.genet.internal.partitioner.trace.Lookup;
import dev.genet.internal.partitioner.typeflow.Liveness;
import dev.genet.internal.partitioner.typeflow.Traps;
import dev.genet.internal.partitioner.typeflow.TypeFlow;
import dev.genet.internal.wire.Initializers;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Finds what an enclave can use of the JDK and of Genet's runtime: the application's solver once
 * more, over their code, with plug-ins for the JDK's peculiarities. It first solves what every
 * enclave with the same premises needs, so that the application is the reason only for the rest.
 */
public final class JdkAnalysis {
  private static final Reason APPLICATION = Reason.root(Cause.APPLICATION);

  final Solver solver;
  final Conditions conditions;
  final JdkAssumptions assumptions;
  final Algorithms algorithms;
  final NamesInCode names;
  final Services services;
  final VarHandles varHandles;
  final ImplicitUses implicit;
  final TypeFlow code;
  final Map<MethodInfo, MethodInfo> watched = new HashMap<>();

  private final JdkSurvey survey;
  private final ShreddingRules rules;
  private final Premises premises;

  /**
   * What the premises alone keep, less the methods without code and the classes without instances.
   */
  private final Set<Item> inevitable;

  private Exclusions excluded = Exclusions.NONE;

  /** The class files that stand for the demand's subclasses. */
  private final Map<String, byte[]> subclasses = new HashMap<>();

  /** {@code runtime} has the tracker if the premises have taint. */
  public JdkAnalysis(JdkImage jdk, Container runtime, JdkSurvey survey, Premises premises) {
    this.survey = survey;
    this.premises = premises;
    rules = new ShreddingRules(jdk.target());
    solver =
        new Solver(Program.ofEnclave(jdk, runtime, new ClassesInMemory(subclasses)), type -> false);
    conditions = new Conditions(solver, premises.conditions());

    algorithms = new Algorithms(solver, survey.implementations());
    names = new NamesInCode(solver, algorithms, premises.locales());
    services = new Services(solver);
    varHandles = new VarHandles(solver);
    implicit = new ImplicitUses(solver);
    Set<Item> uncut = new HashSet<>();
    premises.uncut().forEach(item -> Stream.ofNullable(find(item)).forEach(uncut::add));
    assumptions =
        new JdkAssumptions(
            solver.program.jdk().target(),
            uncut,
            algorithms,
            new CodecSteps(solver, conditions, premises.entering()));
    code = new TypeFlow(solver, assumptions);
    code.listeners.addAll(List.of(names, services, varHandles, conditions, this::keepHook));
    List.of(
            new DeclarationPlugin(solver),
            code,
            varHandles,
            implicit,
            new NamesInLibraries(solver, names.homeFiles),
            conditions)
        .forEach(solver::add);

    premises
        .resources()
        .forEach(path -> names.resources.put(path, Reason.root(Cause.RESOURCE_RULE)));
    RuleInterpreter interpreter = new RuleInterpreter(this);
    rules.statements().forEach(interpreter::apply);
    interpreter.apply(
        new Statement(
            "initialize", Initializers.ofEnclave(premises.taint() != null), List.of(), "", ""));
    solver.pinReasons();
    inevitable = Set.copyOf(solver.kept().stream().filter(item -> !mayGainLife(item)).toList());
  }

  private boolean mayGainLife(Item item) {
    return item instanceof MethodInfo method
        ? !method.isAbstract() && !solver.reached().contains(method)
        : item instanceof ClassInfo type && !solver.instantiated().contains(type);
  }

  private void keepHook(MethodInfo method, List<AbstractInsnNode> live) {
    Stream.ofNullable(watched.get(method))
        .forEach(hook -> solver.reach(hook, new Reason(Cause.CALLED, method)));
  }

  /** Only before {@link #add}. */
  public Baseline baseline() {
    return Baseline.of(
        Streams.concat(
            Root.foundBy(solver, type -> true),
            algorithms.namesWithoutEffect().map(Root.Kind.ALGORITHM::named),
            algorithms.askedTypes.stream().map(Root.Kind.ALGORITHM_TYPE::named),
            varHandles.modes().stream().map(Root.Kind.ACCESS_MODE::named),
            services.loaded.stream().map(Root.Kind.SERVICE::named)));
  }

  /** Takes a demand with the premises that this began with. */
  public void add(JdkDemand demand) {
    exclude(demand.excluded());
    demand.roots().forEach(this::add);
    for (Subclass subclass : demand.subclasses()) {
      String name = "application/Subclass" + subclasses.size();
      subclasses.put(name, subclass.toClassFile(name));
      solver.instantiate(solver.program.get(name), APPLICATION);
    }
    solver.solve();
  }

  private void exclude(Exclusions rules) {
    for (MethodInfo method : solver.reached()) {
      String rule = rules.ruleFor(method);
      if (rule != null) {
        throw new BadInputException(
            rule,
            "covers "
                + method
                + ", which the JVM or Genet's runtime needs. Narrow the rule. [GEN119]");
      }
    }
    excluded = rules;
    solver.exclude(rules::covers);
  }

  private void add(Root root) {
    Symbol subject = root.subject();
    switch (root.kind()) {
      case KEEP -> solver.keep(Objects.requireNonNull(find(subject)), APPLICATION);
      case INSTANTIATE -> solver.instantiate(solver.program.get(subject.owner()), APPLICATION);
      case RUN -> solver.reach(subject.methodIn(solver.program), APPLICATION);
      case CALL -> {
        ClassInfo receiver = solver.program.get(subject.owner());
        solver.call(
            receiver,
            Objects.requireNonNull(receiver.resolveMethod(subject.signature())),
            APPLICATION);
      }
      case ALGORITHM -> algorithms.onNameInApplication(subject.owner(), APPLICATION);
      case ALGORITHM_TYPE -> algorithms.ask(subject.owner());
      case ACCESS_MODE -> varHandles.call(subject.owner(), APPLICATION);
      case SERVICE -> services.load(subject.owner(), APPLICATION);
    }
  }

  private @Nullable Item find(Symbol symbol) {
    return symbol.findIn(solver.program);
  }

  public JdkSlice slice() {
    Map<MethodInfo, Liveness> liveness = Traps.place(solver, code);
    Solution solution = solver.result();
    Map<Item, List<Reason>> kept = new LinkedHashMap<>();
    solution
        .explain()
        .forEach(
            (item, best) -> {
              if (!isSubclass(item)) {
                kept.put(
                    item,
                    Stream.concat(Stream.of(best), solution.reasonsFor(item).stream())
                        .map(reason -> isSubclass(reason.by()) ? APPLICATION : reason)
                        .distinct()
                        .toList());
              }
            });
    SortedMap<String, String> namedRules = new TreeMap<>(algorithms.rules());
    namedRules.putAll(names.rules());
    return new JdkSlice(
        solver.program,
        Collections.unmodifiableMap(kept),
        solution::isLive,
        inevitable::contains,
        liveness,
        solver::hasInstances,
        watched,
        code::simplerOf,
        excluded,
        names.resources,
        names.homeFiles,
        services.leftOut(),
        namedRules,
        rules.subjectsOf("initialize"));
  }

  private boolean isSubclass(@Nullable Item item) {
    return item != null && subclasses.containsKey(item.owner().name());
  }

  /** The rules without which the enclave would miss what a traced run looked up in the JDK. */
  public List<String> missingRules(List<Lookup> lookups) {
    MissingRules missing = new MissingRules(solver);
    Locales locales = premises.locales();
    for (Lookup lookup : lookups) {
      if (lookup.kind() == Lookup.Kind.LOCALE) {
        for (Named named : locales.lacking(lookup.subject(), survey)) {
          locales = locales.with(named.name());
          missing.add("Include", named.toString());
        }
      } else if (lookup.kind().isOfNamedPart()) {
        String type = lookup.kind() == Lookup.Kind.CHARSET ? JdkProbe.CHARSET : lookup.name();
        for (Named named : algorithms.lacking(type, lookup.subject())) {
          algorithms.include(named, Reason.root(Cause.INCLUDE_RULE));
          missing.add("Include", named.toString());
          solver.solve();
        }
      }
    }
    missing.serve(
        lookups.stream().filter(lookup -> lookup.kind() != Lookup.Kind.RESOURCE).toList());
    return missing.rules();
  }
}
