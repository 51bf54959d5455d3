package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.BadInputException;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MainMethod;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.KeptCode;
import dev.genet.internal.proxy.Surface;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossings;
import dev.genet.internal.typecheck.PlainValues;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.profile.Profiled;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Analyses both sides together. What the host makes may enter the enclave and bring its methods
 * along, and what the enclave returns may come back, so neither is finished without the other.
 */
public final class Reachability {
  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final EnclaveSide enclave;
  private final Diagnostics diagnostics;
  private final Side host;
  private final Cache cache;
  private final CallbackSide callbacks;
  private final List<BoundaryMethod> surface;
  private final List<ClassInfo> application;
  private final Offers offers;
  private final Slice hostsOwn;
  private final Set<BoundaryMethod> entryMethods = new LinkedHashSet<>();

  /**
   * The classes that declarations lead to.
   *
   * @param allowed those that enter only where a rule names them, or where they are seen to flow
   */
  private record Declared(
      Set<ClassInfo> inbound, Set<ClassInfo> allowed, Set<ClassInfo> outbound) {}

  /** The fixed point of both sides, before the input profiles narrow it. */
  private record Solved(Profiling profiling, List<BoundaryMethod> closed, Declared declared) {}

  private Reachability(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Cache cache,
      Diagnostics diagnostics) {
    this.cache = cache;
    this.diagnostics = diagnostics;
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    enclave = new EnclaveSide(program, configuration, crossability);
    host = new Side(program, configuration, configuration::isEntry);
    callbacks = new CallbackSide(program, configuration, host.solver, enclave.solver);
    surface =
        configuration.entryClasses().stream()
            .flatMap(entry -> Surface.of(entry, configuration.frameworks()).stream())
            .toList();
    application = applicationClasses(program, configuration);
    Slice fromRoots = solveFromRoots();
    offers = new Offers(configuration, host.solver, fromRoots);
    int atFirst = host.solver.progress();
    if (configuration.mainClass() != null && offers.blindSpots.constructs) {
      Extension.installed()
          .forEach(each -> each.addHostRoots(host.solver, configuration, application));
    }
    hostsOwn = host.solver.progress() > atFirst ? host.slice() : fromRoots;
  }

  /** Analyses the host as far as its own code leads. */
  public static Reachability ofHost(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Cache cache,
      Diagnostics diagnostics) {
    return new Reachability(program, configuration, crossability, cache, diagnostics);
  }

  /** See {@link Extension#checkServices}. */
  public List<ClassInfo> checkServices(Diagnostics refusals) {
    return Extension.installed().stream()
        .flatMap(
            each -> each.checkServices(host.solver, configuration, application, refusals).stream())
        .toList();
  }

  public Partition partition(List<Hint> hints) {
    return narrow(solveTogether(), hints);
  }

  /** What the enclave would keep if all could enter that declarations allow. */
  static KeptCode withoutProfiles(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Diagnostics diagnostics) {
    Reachability analysis =
        new Reachability(program, configuration, crossability, Cache.NONE, diagnostics);
    analysis.solveTogether();
    return analysis.enclave.slice().byNames();
  }

  /** Returns what the host's roots lead to. */
  private Slice solveFromRoots() {
    if (configuration.mainClass() == null) {
      // What the host may run is then what the enclave does not, so that is worked out first.
      surface.stream()
          .filter(new Offers(configuration, host.solver, host.slice())::isOffered)
          .forEach(this::open);
      enclave.solver.solve();
    }
    addHostRoots();
    Slice fromRoots = host.slice();
    if (fromRoots.usesSerialization()) {
      configuration.entryClasses().stream()
          .flatMap(entry -> Stream.ofNullable(entry.declared("writeReplace()Ljava/lang/Object;")))
          .forEach(hook -> host.solver.keep(hook, Reason.root(Cause.SERIALIZATION)));
    }
    return fromRoots;
  }

  private Solved solveTogether() {
    BlindSpots blindSpots = offers.blindSpots;
    List<ClassInfo> madeBlindly =
        application.stream()
            .filter(type -> blindSpots.applicationConstructs && type != configuration.mainClass())
            .toList();
    while (true) {
      int before = progress();
      List<BoundaryMethod> members =
          Stream.concat(surface.stream(), hiddenMembersCalled()).distinct().toList();
      members.stream().filter(offers::isOffered).forEach(this::open);
      List<BoundaryMethod> numbered = sorted(entryMethods.stream());
      List<ClassInfo> made = madeOnHost(madeBlindly);
      List<BoundaryMethod> called = callbacks.update(numbered, blindSpots);
      Crossings.Calls calls = new Crossings.Calls(numbered, called, callbacks.facts().used());
      Set<ClassInfo> inbound = inbound(calls, made);
      enclave.admit(inbound);
      Set<ClassInfo> outbound = enclave.outbound(calls);
      outbound.stream()
          .filter(type -> !crossability.isConfined(type))
          .forEach(type -> host.solver.instantiate(type, Reason.root(Cause.CROSSES_BOUNDARY)));
      host.solver.solve();
      if (progress() == before) {
        List<BoundaryMethod> closed =
            members.stream().filter(entryMethod -> !entryMethods.contains(entryMethod)).toList();
        Set<ClassInfo> allowed =
            new LinkedHashSet<>(
                Crossings.allowed(program, configuration, crossability, made, application));
        Profiling profiling =
            new Profiling(
                program,
                configuration,
                host.solver,
                enclave.solver,
                offers,
                callbacks,
                application,
                cache);
        if (configuration.mainClass() != null && profiling.exploreBlindSpots()) {
          callbacks.update(numbered, blindSpots);
          allowed.addAll(inbound(calls, host.solver.instantiated()));
        }
        return new Solved(profiling, closed, new Declared(inbound, allowed, outbound));
      }
    }
  }

  private Set<ClassInfo> inbound(Crossings.Calls calls, Collection<ClassInfo> made) {
    return Crossings.inbound(
        program,
        configuration,
        crossability,
        calls,
        made,
        application,
        callbacks.thrownBy(calls.callbackMethods(), PlainValues.isLarge(hostsOwn.reached())),
        PlainValues.among(made, hostsOwn.reached(), program, configuration, crossability),
        callbacks.types::declare);
  }

  /** Analyses the enclave again, since a class that no profile permits brings no code along. */
  private Partition narrow(Solved solved, List<Hint> hints) {
    Profiling profiling = solved.profiling();
    Declared declared = solved.declared();
    List<BoundaryMethod> numbered = sorted(entryMethods.stream());
    Set<ClassInfo> classes = new LinkedHashSet<>(declared.inbound());
    classes.addAll(declared.allowed());
    Mending mending = new Mending(program, configuration, crossability);
    List<SharedConstant> constants =
        mending.constants(host.solver, enclave.solver, classes, declared.outbound());
    Profiled profiled =
        profiling.profiles(
            numbered, declared.inbound(), declared.allowed(), constants, diagnostics);
    InputProfiles profiles = profiled.profiles();
    Stubs stubs = new Stubs(profiled, callbacks.facts());
    Crossings.Calls calls =
        new Crossings.Calls(numbered, stubs.methods(), callbacks.facts().used());
    Set<ClassInfo> entering = profiles.permittedAmong(classes);
    Set<ClassInfo> nameable = new LinkedHashSet<>(declared.inbound());
    literalsIn(hostsOwn, configuration::isApplication).forEach(nameable::add);

    EnclaveSide narrow =
        entering.containsAll(declared.inbound())
            ? enclave
            : new EnclaveSide(program, configuration, crossability);
    entryMethods.forEach(narrow::open);
    narrow.name(profiles.classesNamedAmong(nameable));
    narrow.stub(stubs.types(), stubs.methods());
    hints.forEach(narrow::add);
    narrow.admit(entering);
    Set<ClassInfo> leaving = narrow.settle(calls);
    if (mending.keepCodeFor(entering, narrow.solver)) {
      leaving = narrow.settle(calls);
    }
    Set<ClassInfo> outboundTypes = narrow.declaredOutbound(calls);
    classes.addAll(declared.outbound());
    return new Partition(
        hostsOwn,
        narrow.slice(),
        numbered,
        solved.closed(),
        stubs,
        profiles,
        entering,
        leaving,
        outboundTypes,
        classes,
        profiling.platformValues,
        mending.plan(constants, narrow.solver, profiles, entering, leaving, outboundTypes));
  }

  static List<BoundaryMethod> sorted(Stream<BoundaryMethod> entryMethods) {
    return entryMethods
        .sorted(
            Comparator.comparing(entryMethod -> entryMethod + entryMethod.method().descriptor()))
        .toList();
  }

  private int progress() {
    return entryMethods.size()
        + host.solver.progress()
        + enclave.solver.progress()
        + callbacks.types.all().size();
  }

  private void open(BoundaryMethod entryMethod) {
    if (entryMethods.add(entryMethod)) {
      enclave.open(entryMethod);
    }
  }

  /** A nested class on the host may call its outer class's private methods. */
  private Stream<BoundaryMethod> hiddenMembersCalled() {
    return configuration.entryClasses().stream()
        .flatMap(entry -> entry.methods().stream())
        .filter(
            method ->
                !method.isInitializer() && method.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC))
        .filter(method -> !configuration.frameworks().isDriven(method.owner(), method))
        .filter(method -> configuration.included().contains(method) || isUsedByHost(method))
        .map(method -> new BoundaryMethod(method.owner(), method));
  }

  private boolean isUsedByHost(MethodInfo method) {
    return host.solver.isKeptAs(method, Cause.CALLED)
        || host.solver.isKeptAs(method, Cause.SERIALIZATION);
  }

  /** An application class that the host names may be made there by a mapper or a framework. */
  private List<ClassInfo> madeOnHost(List<ClassInfo> madeBlindly) {
    Stream<ClassInfo> named =
        literalsIn(hostsOwn, owner -> true)
            .filter(type -> configuration.isApplication(type) && type != configuration.mainClass());
    Stream<ClassInfo> enums = hostsOwn.classes().stream().filter(ClassInfo::isEnum);
    return Stream.of(host.solver.instantiated().stream(), named, enums, madeBlindly.stream())
        .flatMap(types -> types)
        .toList();
  }

  private Stream<ClassInfo> literalsIn(Slice code, Predicate<ClassInfo> owners) {
    return code.sites(LdcInsnNode.class, owners)
        .map(site -> ((LdcInsnNode) site.instruction()).cst)
        .filter(constant -> constant instanceof Type type && type.getSort() == Type.OBJECT)
        .map(type -> program.find(((Type) type).getInternalName()))
        .filter(Objects::nonNull);
  }

  /** Without a {@code MainClass}, any application class that the enclave does not use may run. */
  private void addHostRoots() {
    Reason root = Reason.root(Cause.HOST_ROOT);
    ClassInfo main = configuration.mainClass();
    if (main != null) {
      host.solver.initialize(main, main);
      MainMethod start = Objects.requireNonNull(MainMethod.of(main));
      if (start.constructor() == null) {
        host.solver.reach(start.method(), root);
      } else {
        host.solver.use(start.constructor(), root);
        host.solver.call(main, start.method(), root);
      }
      return;
    }
    for (ClassInfo type : application) {
      boolean nestedInEntry =
          configuration.entryClasses().stream()
              .anyMatch(entry -> type.name().startsWith(entry.name() + "$"));
      if (!enclave.solver.kept().contains(type) && !nestedInEntry) {
        host.solver.use(type, root);
      }
    }
  }

  public static List<ClassInfo> applicationClasses(Program program, Configuration configuration) {
    List<ClassInfo> classes = new ArrayList<>();
    for (String name : program.classNames().toList()) {
      try {
        if (configuration.isApplication(Objects.requireNonNull(program.containerOf(name)))) {
          Stream.ofNullable(program.find(name))
              .filter(type -> !type.supertypes().isEmpty())
              .forEach(classes::add);
        }
      } catch (BadInputException unreadable) {
        // As on the JVM, it matters only if it is used, and then it is reported.
      }
    }
    return classes;
  }
}
