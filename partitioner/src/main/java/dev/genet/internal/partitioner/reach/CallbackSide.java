package dev.genet.internal.partitioner.reach;

import com.google.common.base.Suppliers;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.typecheck.callback.ArgumentWrites;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.HostCode;
import dev.genet.internal.typecheck.callback.OfferedMethods;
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
  private CallbackFacts facts;

  CallbackSide(Program program, Configuration configuration, Solver host, Solver enclave) {
    this.program = program;
    this.configuration = configuration;
    this.host = host;
    this.enclave = enclave;
    types = new StubTypes(configuration);
    facts = factsFor(List.of(), false);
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
            configuration.mainClass() == null || blindSpots.constructs || makesProxies());
    List<BoundaryMethod> called = facts.methods();
    called.forEach(each -> host.call(each.entry(), each.method(), Reason.root(Cause.CALLBACK)));
    return called;
  }

  /**
   * The program's exceptions that these methods may throw: the application's, a library's that
   * their code makes, and those that the enclave could tell apart.
   */
  List<ClassInfo> thrownBy(List<BoundaryMethod> called) {
    if (called.isEmpty()) {
      return List.of();
    }
    HostCode code = facts.hostCode().get();
    HostCode.Reach reach =
        code.from(
            called.stream()
                .flatMap(each -> code.implementationsIn(each.entry(), each.method()).stream())
                .collect(Collectors.toCollection(LinkedHashSet::new)));
    Set<String> declared =
        called.stream()
            .flatMap(each -> each.method().node().exceptions.stream())
            .collect(Collectors.toSet());
    return Stream.concat(
            host.instantiated().stream(),
            declared.stream().sorted().map(program::find).filter(Objects::nonNull))
        .filter(type -> type.isSubtypeOf("java/lang/Throwable"))
        .filter(
            type ->
                configuration.isApplication(type)
                    || reach.made().contains(type)
                    || type.lineage().stream().anyMatch(enclave.kept()::contains))
        .toList();
  }

  /** What {@link CallbackUses} asks of the points-to analysis. */
  WholeProgram.Watched watched() {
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

  private CallbackFacts factsFor(List<BoundaryMethod> entryMethods, boolean unknownClasses) {
    return new CallbackFacts(
        types,
        new OfferedMethods(
            program,
            configuration,
            enclave.reached(),
            enclave.virtualCalls(),
            host.instantiated(),
            unknownClasses),
        Suppliers.memoize(
            () -> new HostCode(program, host.reached(), host.instantiated(), entryMethods)),
        new ArgumentWrites(program, Suppliers.memoize(this::effectsOnHost)));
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
