package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Companions;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Exclusions;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.Crossings;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The analysis of the enclave's code, from its rules, its entry methods and the classes that enter.
 */
final class EnclaveSide {
  final Solver solver;

  private final Program program;
  private final Configuration configuration;
  private final Crossability crossability;
  private final Side side;

  EnclaveSide(Program program, Configuration configuration, Crossability crossability) {
    this.program = program;
    this.configuration = configuration;
    this.crossability = crossability;
    side = new Side(program, configuration, type -> false);
    solver = side.solver;
    solver.exclude(Exclusions.of(configuration)::covers);
    solver.add(new ReceivedPlugin(solver, configuration));
    solver.add(
        new Plugin() {
          // No stub counts as an instance, so nothing else would run the code that it inherits.
          @Override
          public void onKept(Item item) {
            if (item instanceof MethodInfo method
                && configuration.frameworks().runsInside(method)) {
              solver.reach(method, new Reason(Cause.CALLBACK, method.owner()));
            }
          }
        });

    addRoots();
  }

  Slice slice() {
    return side.slice();
  }

  void add(Hint hint) {
    side.add(hint);
  }

  void open(BoundaryMethod entryMethod) {
    ClassInfo shield = configuration.boundary().shields().get(entryMethod.entry());
    if (shield != null && entryMethod.method().isConstructor()) {
      Stream.ofNullable(shield.declared(entryMethod.method().signature()))
          .forEach(own -> solver.use(own, Reason.root(Cause.SHIELD)));
    } else {
      solver.call(entryMethod.entry(), entryMethod.method(), Reason.root(Cause.ENTRY_CLASS));
    }
  }

  void admit(Set<ClassInfo> inbound) {
    inbound.forEach(type -> solver.instantiate(type, Reason.root(Cause.CROSSES_BOUNDARY)));
    inbound.forEach(this::keepState);
    solver.solve();
  }

  /** Keeps classes that messages name without any instance. */
  void name(List<String> classes) {
    classes.forEach(name -> solver.mention(name, Reason.root(Cause.CROSSES_BOUNDARY)));
  }

  /** Keeps what a stub extends and implements. It overrides their code, so that need not run. */
  void stub(Collection<ClassInfo> types, List<BoundaryMethod> offered) {
    Reason reason = Reason.root(Cause.CALLBACK);
    types.forEach(type -> solver.keep(type, reason));
    for (BoundaryMethod called : offered) {
      solver.keep(called.method(), reason);
      solver.mentionAllIn(called.method().descriptor(), reason);
    }
  }

  /** What can leave, once nothing more can enter. */
  Set<ClassInfo> settle(Crossings.Calls calls) {
    while (true) {
      int before = solver.progress();
      Set<ClassInfo> outbound = outbound(calls);
      if (solver.progress() == before) {
        return outbound;
      }
    }
  }

  /** What can leave, as far as the code found so far shows. */
  Set<ClassInfo> outbound(Crossings.Calls calls) {
    Set<ClassInfo> outbound =
        Crossings.outbound(program, configuration, crossability, calls, solver.instantiated());
    outbound.forEach(this::keepState);
    solver.solve();
    return outbound;
  }

  Set<ClassInfo> declaredOutbound(Crossings.Calls calls) {
    return Crossings.declaredOutbound(
        program, configuration, crossability, calls, solver.instantiated());
  }

  private void addRoots() {
    BoundaryRules rules = configuration.boundary();
    configuration
        .entryClasses()
        .forEach(entry -> solver.keep(entry, Reason.root(Cause.ENTRY_CLASS)));
    configuration.entryClasses().stream()
        .flatMap(entry -> Stream.ofNullable(Companions.holderIn(entry)))
        .forEach(holder -> solver.access(holder, Reason.root(Cause.ENTRY_CLASS)));
    configuration.included().forEach(item -> solver.use(item, Reason.root(Cause.INCLUDE_RULE)));
    configuration
        .resources()
        .forEach(path -> solver.keepResource(path, Reason.root(Cause.RESOURCE_RULE)));
    rules.shields().values().forEach(shield -> solver.keep(shield, Reason.root(Cause.SHIELD)));
    rules.sharedStatics().forEach(field -> solver.access(field, Reason.root(Cause.SHARED_STATIC)));
  }

  /** The codec copies every field, whichever of them the enclave's code reads. */
  private void keepState(ClassInfo type) {
    Reason reason = new Reason(Cause.CROSSES_BOUNDARY, type);
    type.lineage().stream()
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> !field.isStatic())
        .forEach(field -> solver.keep(field, reason));
  }
}
