package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Stub;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.profile.Profiled;
import java.util.List;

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

  public List<Stub> byNames() {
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
