package dev.genet.internal.typecheck.profile;

import dev.genet.internal.flow.Flow;
import dev.genet.internal.flow.FlowAdapter;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.DynamicCall;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.FlowFacts;
import dev.genet.internal.typecheck.callback.LeavingFlows;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import dev.genet.internal.typecheck.profile.Inputs.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * The rules of the flows in inputs: a stub for one of the host's, and a handle for one of the
 * enclave's that comes back. A flow stands only where its type is declared.
 */
final class FlowRules {
  private static final Type OBJECT = Generic.Named.OBJECT.erasure();
  private static final Place NOTHING =
      new Place(List.of(Generic.Named.OBJECT), OBJECT, Set.of(), null, Set.of());

  final BoundaryRules rules;
  final CallbackFacts callbacks;
  final Hierarchy hierarchy;
  final Candidates candidates;
  final @Nullable PointsTo pointsTo;
  final ToIntFunction<Place> numbers;
  private final FlowFacts flows;
  private final List<BoundaryMethod> ports;
  private final List<BoundaryMethod> withPorts;

  FlowRules(
      BoundaryRules rules,
      CallbackFacts callbacks,
      Hierarchy hierarchy,
      Candidates candidates,
      List<BoundaryMethod> entryMethods,
      @Nullable PointsTo pointsTo,
      ToIntFunction<Place> numbers) {
    this.rules = rules;
    this.callbacks = callbacks;
    this.hierarchy = hierarchy;
    this.candidates = candidates;
    this.pointsTo = pointsTo;
    this.numbers = numbers;
    flows = callbacks.flows();
    ports = flows.entryMethods().stream().filter(this::isOffered).toList();
    withPorts = Stream.concat(entryMethods.stream(), ports.stream()).toList();
  }

  /** All entry methods, those of the enclave's flows last. */
  List<BoundaryMethod> withPorts() {
    return withPorts;
  }

  /** The inputs of the latter. */
  Map<BoundaryMethod, List<Root>> roots() {
    Map<BoundaryMethod, List<Root>> roots = new LinkedHashMap<>();
    for (BoundaryMethod port : ports) {
      roots.put(
          port,
          Inputs.of(hierarchy, port).stream()
              .map(
                  input ->
                      new Root(input.member(), input.name(), numbers.applyAsInt(placeOf(input))))
              .toList());
    }
    return roots;
  }

  Map<WireClass, Rule> at(Place place, Staying staying) {
    Map<WireClass, Rule> found = new TreeMap<>();
    boolean allowed =
        place.allows().stream()
            .anyMatch(cursor -> cursor.hasArrived() && isAllowedBy(cursor.rule(), place, staying));
    for (Generic declared : place.declared()) {
      String name = declared.erasure().getInternalName();
      Flow kind = Flow.declaredAs(name);
      Flow served = Flow.servedBy(name);
      if (served != null) {
        found.put(FlowFacts.wireClassOf(served.adapter), new Rule(0, 0, List.of(), List.of()));
      }
      Place own = kind == null ? null : narrowed(place, declared, allowed);
      if (kind == null || own == null) {
        continue;
      }
      if (staying.stubOf(declared.erasure()) == null) {
        found.put(FlowFacts.wireClassOf(kind.stub()), new FlowAnswers(this, kind, own).rule());
      }
      for (Flow leaving : flows.leavingKinds()) {
        List<Step> origins = originsOf(leaving, own);
        if (!origins.isEmpty()) {
          found.put(FlowFacts.wireClassOf(leaving.adapter), new Rule(0, 0, origins, List.of()));
        }
      }
    }
    return found;
  }

  /** Whether a rule that has arrived at a place names a flow, which lets any stand there. */
  boolean isAllowedBy(Allow rule, Place place, Staying staying) {
    ClassInfo named = hierarchy.classOf(rule.type());
    return named != null
        && !rule.staysOnHost()
        && place.declared().stream()
            .anyMatch(declared -> Flow.declaredAs(declared.erasure().getInternalName()) != null)
        && (Flow.servedBy(named.name()) != null
            || (flows.stays(named) && staying.stubOf(rule.type()) == null));
  }

  /** The place with only the flows that stay, or null if none is there. */
  private @Nullable Place narrowed(Place place, Generic declared, boolean allowed) {
    Widening reason = allowed ? Widening.ALLOW_RULE : place.widened();
    Set<Allocation> objects =
        place.objects().stream()
            .filter(object -> reason == null && stays(object))
            .collect(Collectors.toSet());
    return reason == null && objects.isEmpty()
        ? null
        : new Place(List.of(declared), place.erasure(), objects, reason, place.allows());
  }

  private boolean stays(Allocation object) {
    ClassInfo type = hierarchy.classOf(object.type());
    return type != null && (flows.stays(type) || object.kind() == Allocation.Kind.SOME);
  }

  /** A handle has no parts. Its steps say where it may have left, and lead nowhere. */
  private List<Step> originsOf(Flow kind, Place place) {
    Set<ClassInfo> types = flows.classOf(kind.shownAs()).supertypes();
    if (!types.contains(hierarchy.classOf(place.declared().get(0).erasure()))) {
      return List.of();
    }
    return flows.leaving().stream()
        .filter(use -> types.contains(hierarchy.classOf(use.declared().erasure())))
        .filter(use -> place.widened() == Widening.ALLOW_RULE || mayReturn(use, place))
        .map(LeavingFlows.Use::resultOf)
        .map(
            origin ->
                origin == null
                    ? FlowAdapter.ELSEWHERE
                    : origin.entry() + "#" + origin.method().name())
        .distinct()
        .sorted()
        .map(origin -> new Step(FlowAdapter.labelOf(origin), numbers.applyAsInt(NOTHING)))
        .toList();
  }

  /** Its elements never pass the place's profile, so the program itself must bring it there. */
  private boolean mayReturn(LeavingFlows.Use use, Place place) {
    Set<Allocation> results = resultsOf(use);
    if (results != null && place.widened() == null) {
      return results.stream().anyMatch(place.objects()::contains);
    }
    return use.element() instanceof Generic.Variable
        || hierarchy.isSubtype(use.element().erasure(), elementOf(place).erasure());
  }

  /** What the flows at a place are declared to yield. */
  static Generic elementOf(Place place) {
    return place.declared().get(0) instanceof Generic.Named named && !named.arguments().isEmpty()
        ? named.arguments().get(0)
        : Generic.Named.OBJECT;
  }

  /** Null where the analysis does not know them all. */
  private @Nullable Set<Allocation> resultsOf(LeavingFlows.Use use) {
    BoundaryMethod origin = use.resultOf();
    Set<Allocation> results =
        pointsTo == null || origin == null ? null : pointsTo.resultsOf(origin);
    return results == null
            || results.isEmpty()
            || results.stream().anyMatch(object -> object.kind() == Allocation.Kind.UNKNOWN)
        ? null
        : results;
  }

  /** That the host completes futures of its own is no reason to let it complete the enclave's. */
  private boolean isOffered(BoundaryMethod port) {
    PointsTo known = pointsTo;
    String name = port.method().name();
    if (known == null || !FlowFacts.isMutation(port) || flows.isIncluded(Flow.STAGE, name)) {
      return true;
    }
    return flows.leaving().stream()
        .filter(use -> use.kind() == Flow.STAGE)
        .map(this::resultsOf)
        .anyMatch(
            results ->
                results == null
                    || results.stream()
                        .anyMatch(
                            object ->
                                known.hasEscaped(object)
                                    || flows.mutations().get(name).stream()
                                        .anyMatch(at -> isUnbound(at) || known.meets(object, at))));
  }

  /** A method reference that gets its receiver later. */
  private static boolean isUnbound(AbstractInsnNode at) {
    DynamicCall reference = DynamicCall.at(at);
    return reference != null && reference.operandCount() == 0;
  }

  private Place placeOf(Input input) {
    Type erasure = Hierarchy.boxed(input.erasure());
    List<Generic> declared =
        erasure.equals(OBJECT)
            ? flows.leaving().stream()
                .filter(use -> use.kind() == Flow.STAGE)
                .map(use -> use.element().with(Map.of()))
                .distinct()
                .toList()
            : List.of(Generic.of(erasure));
    return new Place(
        declared,
        erasure,
        Set.of(),
        erasure.equals(Type.getType(Throwable.class)) ? Widening.THROWN : Widening.JDK,
        AllowCursor.start(rules, input, owner -> true));
  }
}
