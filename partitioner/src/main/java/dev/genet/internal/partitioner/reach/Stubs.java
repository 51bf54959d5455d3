package dev.genet.internal.partitioner.reach;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.FlowFacts;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.profile.Profiled;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The stubs that some input profile permits, and what is known of the objects behind them. */
public record Stubs(Profiled profiled, CallbackFacts facts) {
  /** Each before its supertypes'. */
  public List<StubType> all() {
    return profiled.stubs();
  }

  public List<ClassInfo> types() {
    return all().stream().flatMap(stub -> stub.types().stream()).distinct().toList();
  }

  public List<BoundaryMethod> methodsOf(StubType stub) {
    return facts.offered().of(stub);
  }

  List<BoundaryMethod> methods() {
    return all().stream().flatMap(stub -> methodsOf(stub).stream()).distinct().toList();
  }

  /** The kinds of the host's flows that some input permits. */
  public List<Flow> enteringFlows() {
    Set<WireClass> permitted = profiled.profiles().classes();
    return Stream.of(Flow.values())
        .filter(kind -> permitted.contains(FlowFacts.wireClassOf(kind.stub())))
        .toList();
  }

  /** The entry methods of the enclave's flows, which are numbered after the application's. */
  public List<BoundaryMethod> portMethods() {
    return facts.flows().entryMethods().stream()
        .filter(method -> profiled.profiles().roots().containsKey(Operation.of(method)))
        .toList();
  }

  public List<Stub> byNames() {
    return Stream.concat(
            ofCallbacks().stream(), enteringFlows().stream().map(facts.flows()::stubOf))
        .toList();
  }

  private List<Stub> ofCallbacks() {
    return all().stream()
        .map(
            stub ->
                new Stub(
                    stub.name(),
                    stub.types().stream().map(ClassInfo::name).toList(),
                    Operation.ofAll(methodsOf(stub)),
                    facts.offered().trappedIn(stub)))
        .toList();
  }
}
