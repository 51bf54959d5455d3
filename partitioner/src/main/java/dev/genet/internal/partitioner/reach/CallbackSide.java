package dev.genet.internal.partitioner.reach;

import com.google.common.base.Suppliers;
import com.google.common.collect.Sets;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossings;
import dev.genet.internal.typecheck.UsedTypes;
import dev.genet.internal.typecheck.callback.ArgumentWrites;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.FlowFacts;
import dev.genet.internal.typecheck.callback.HostCode;
import dev.genet.internal.typecheck.callback.LeavingFlows;
import dev.genet.internal.typecheck.callback.OfferedMethods;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.callback.StubTypes;
import dev.genet.internal.typecheck.effect.Effects;
import dev.genet.internal.typecheck.flow.WholeProgram;
import dev.genet.internal.typecheck.heap.SideCode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The analysis of what the enclave calls on the host, which grows with that of both sides. */
final class CallbackSide {
  final StubTypes types;

  private final Program program;
  private final Configuration configuration;
  private final Solver host;
  private final Solver enclave;
  private final Crossability crossability;
  private CallbackFacts facts;

  CallbackSide(Program program, Configuration configuration, Solver host, Solver enclave) {
    this.program = program;
    this.configuration = configuration;
    this.host = host;
    this.enclave = enclave;
    types = new StubTypes(configuration);
    crossability = new Crossability(program, configuration);
    facts = factsFor(List.of(), false, false);
  }

  /** As of the last {@link #update}. */
  CallbackFacts facts() {
    return facts;
  }

  /** Takes in what both sides have found so far, and has the host run what the enclave calls. */
  List<BoundaryMethod> update(List<BoundaryMethod> entryMethods, BlindSpots blindSpots) {
    facts =
        factsFor(
            entryMethods,
            configuration.mainClass() == null || blindSpots.constructs || makesProxies(),
            configuration.mainClass() == null || blindSpots.mayCall(anyPublicMethod()));
    List<BoundaryMethod> called = facts.methods();
    called.forEach(each -> host.call(each.entry(), each.method(), Reason.root(Cause.CALLBACK)));
    return called;
  }

  /** What the host may send that no declaration leads to. */
  Crossings.Undeclared thrownBy(List<BoundaryMethod> called, boolean hostIsLarge) {
    return new Crossings.Undeclared(exceptionsOf(called, hostIsLarge), facts.flows().outcomes());
  }

  private MethodInfo anyPublicMethod() {
    return Objects.requireNonNull(program.get("java/lang/AutoCloseable").declared("close()V"));
  }

  /** The program's exceptions that these methods and the host's flows may throw. */
  private List<ClassInfo> exceptionsOf(List<BoundaryMethod> offered, boolean hostIsLarge) {
    // An integration's callbacks throw only the JDK's.
    List<ClassInfo> ofIntegrations = configuration.frameworks().callbacks();
    List<BoundaryMethod> called =
        offered.stream().filter(each -> !ofIntegrations.contains(each.entry())).toList();
    if (called.isEmpty() && types.flows().isEmpty()) {
      return List.of();
    }
    HostCode code = facts.hostCode().get();
    HostCode.Reach reach =
        code.from(
            Stream.concat(
                    called.stream()
                        .flatMap(
                            each -> code.implementationsIn(each.entry(), each.method()).stream()),
                    types.flows().stream()
                        .flatMap(kind -> facts.flows().reentries().codeBehind(kind, code).stream()))
                .collect(Collectors.toCollection(LinkedHashSet::new)));
    return new ThrownTypes(configuration, host, enclave).of(called, reach.made(), hostIsLarge);
  }

  /** What {@link CallbackUses} asks of the points-to analysis. */
  WholeProgram.Watched watched() {
    WholeProgram.Watched ofCallbacks = watchedOfCallbacks();
    return new WholeProgram.Watched(
        Sets.union(ofCallbacks.signatures(), facts.flows().watchedSignatures()),
        Sets.union(ofCallbacks.instructions(), Set.copyOf(facts.flows().mutations().values())));
  }

  private WholeProgram.Watched watchedOfCallbacks() {
    return types.all().isEmpty()
        ? WholeProgram.Watched.NOTHING
        : new WholeProgram.Watched(
            facts.methods().stream()
                .map(called -> called.method().signature())
                .collect(Collectors.toSet()),
            new CallbackUses(program, types.all())
                .in(enclave.reached())
                .map(Site::instruction)
                .collect(Collectors.toSet()));
  }

  private boolean makesProxies() {
    return types.all().stream().anyMatch(type -> host.isKeptAs(type, Cause.DYNAMIC_PROXY))
        || host.platformClasses().contains(program.get("java/lang/reflect/Proxy"));
  }

  private CallbackFacts factsFor(
      List<BoundaryMethod> entryMethods, boolean unknownClasses, boolean unknownCalls) {
    OfferedMethods offered =
        new OfferedMethods(
            program,
            configuration,
            enclave.reached(),
            enclave.virtualCalls(),
            host.instantiated(),
            unknownClasses);
    List<BoundaryMethod> callbackMethods =
        types.all().stream()
            .flatMap(type -> offered.of(new StubType(List.of(type))).stream())
            .toList();
    UsedTypes used = new UsedTypes(program, configuration, enclave.reached());
    LeavingFlows leaving =
        new LeavingFlows(
            program,
            configuration,
            crossability,
            enclave.instantiated(),
            new Crossings.Calls(entryMethods, callbackMethods, used));
    return new CallbackFacts(
        types,
        offered,
        used,
        Suppliers.memoize(
            () -> new HostCode(program, host.reached(), host.instantiated(), entryMethods)),
        new ArgumentWrites(program, Suppliers.memoize(this::effectsOnHost)),
        new FlowFacts(
            program,
            configuration,
            crossability,
            types.flows(),
            leaving.uses(),
            new FlowFacts.Code(host.reached(), enclave.reached(), unknownCalls)));
  }

  private Effects effectsOnHost() {
    return new Effects(
        program,
        new SideCode(host.reached(), host.instantiated()),
        new Effects.Premises(
            host.instantiated(),
            configuration::isEntryOrSubclass,
            Effects.makesMapsInAccessOrder(enclave.reached())));
  }
}
