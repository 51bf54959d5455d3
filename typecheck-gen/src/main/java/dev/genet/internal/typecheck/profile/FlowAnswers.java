package dev.genet.internal.typecheck.profile;

import com.google.common.collect.Streams;
import dev.genet.internal.flow.Flow;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.typecheck.callback.FlowReentries;
import dev.genet.internal.typecheck.callback.HostCode;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.profile.Inputs.Input;
import dev.genet.internal.wire.Profiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;

/** What the host may answer to the calls of one of its flows at one place. */
final class FlowAnswers {
  private static final String ELEMENTS = "[*]";
  private static final String THROWN = ".thrown";
  private static final Type OBJECT = Generic.Named.OBJECT.erasure();
  private static final Type THROWABLE = Type.getType(Throwable.class);

  private final FlowRules context;
  private final Flow kind;
  private final Place place;
  private final List<BoundaryMethod> methods;
  private final FlowReentries reentries;
  private final boolean wraps;
  private final HostCode.Reach reach;
  private final List<Step> steps = new ArrayList<>();

  /** {@code place} has only the flows of this kind that stay. */
  FlowAnswers(FlowRules context, Flow kind, Place place) {
    this.context = context;
    this.kind = kind;
    this.place = place;
    methods = context.callbacks.flows().methodsOf(kind);
    reentries = context.callbacks.flows().reentries();
    wraps =
        place.widened() != null
            || !place.objects().stream().allMatch(object -> FlowReentries.isLeaf(object.type()));
    HostCode code = context.callbacks.hostCode().get();
    reach = code.from(wraps ? reentries.codeBehind(kind, code) : Set.<Handle>of());
  }

  Rule rule() {
    List<InputProfiles.Answer> answers = methods.stream().map(this::answerTo).toList();
    return new Rule(0, 0, steps, List.of(), answers);
  }

  private InputProfiles.Answer answerTo(BoundaryMethod port) {
    List<Input> operands = Inputs.operandsOf(context.hierarchy, port, Map.of());
    List<Integer> places = new ArrayList<>();
    places.add(stepToResult(port));
    // A listener keeps to itself what its dependents throw.
    places.add(kind == Flow.LISTENER ? Profiles.Answer.NOTHING : step(THROWN, thrown()));
    boolean changes = false;
    for (Input argument : operands.subList(0, operands.size() - 1)) {
      Set<AllowCursor> allows = AllowCursor.start(context.rules, argument, owner -> true);
      changes |= !allows.isEmpty();
      places.add(
          allows.isEmpty()
              ? Profiles.Answer.NOTHING
              : step(
                  labelOf(port, argument.name()),
                  new Place(
                      List.of(argument.declared()),
                      argument.erasure(),
                      Set.of(),
                      Widening.ALLOW_RULE,
                      allows)));
    }
    return new InputProfiles.Answer(
        Operation.of(port),
        places,
        Operation.ofAll(
            context.withPorts().stream().filter(entry -> mayCall(port, entry)).toList()),
        changes
            ? context.candidates.values().stream().map(ClassInfo::toString).sorted().toList()
            : List.of());
  }

  private boolean mayCall(BoundaryMethod port, BoundaryMethod entry) {
    return Answers.isAllowed(context.rules, port, entry)
        || (!kind.runsNoCodeIn(port.method().name())
            && (reach.entryMethods().contains(entry)
                || FlowReentries.mayCall(reach.jdk(), entry)
                || (wraps && reentries.mayWrap(kind, entry))));
  }

  private int stepToResult(BoundaryMethod port) {
    Type result = Type.getReturnType(port.method().descriptor());
    if (result.getSort() < Type.ARRAY) {
      return Profiles.Answer.NOTHING;
    }
    return result.equals(OBJECT)
        ? step(ELEMENTS, elements())
        : step(
            labelOf(port, "result"),
            new Place(List.of(Generic.of(result)), result, Set.of(), Widening.JDK, Set.of()));
  }

  private Place elements() {
    Set<AllowCursor> allows = AllowCursor.advance(place.allows(), ELEMENTS);
    Type box =
        switch (kind) {
          case INT_STREAM -> Type.getType(Integer.class);
          case LONG_STREAM -> Type.getType(Long.class);
          case DOUBLE_STREAM -> Type.getType(Double.class);
          default -> null;
        };
    if (box != null) {
      return new Place(List.of(Generic.of(box)), box, Set.of(), Widening.JDK, allows);
    }
    Generic declared = FlowRules.elementOf(place);
    PointsTo pointsTo = context.pointsTo;
    if (pointsTo == null || place.widened() != null) {
      return new Place(List.of(declared), OBJECT, Set.of(), place.widened(), allows);
    }
    Set<Allocation> objects = new HashSet<>();
    place.objects().forEach(flow -> objects.addAll(pointsTo.inSlot(flow, 0)));
    // Code that is not seen may have filled a flow that has escaped.
    boolean isBlind =
        !pointsTo.follows(declared.erasure())
            || place.objects().stream().anyMatch(pointsTo::hasEscaped);
    return isBlind
        ? new Place(List.of(declared), OBJECT, Set.of(), Place.whyUnknown(pointsTo), allows)
        : Place.of(pointsTo, declared, OBJECT, objects, allows);
  }

  private Place thrown() {
    List<Generic> declared =
        Streams.concat(
                Stream.of("java/lang/RuntimeException", "java/lang/Error"),
                methods.stream().flatMap(port -> port.method().node().exceptions.stream()),
                reach.made().stream()
                    .filter(type -> type.isSubtypeOf(THROWABLE.getInternalName()))
                    .map(ClassInfo::name)
                    .sorted())
            .distinct()
            .map(name -> Generic.of(Type.getObjectType(name)))
            .toList();
    return new Place(
        declared,
        THROWABLE,
        Set.of(),
        Widening.THROWN,
        AllowCursor.advance(place.allows(), THROWN));
  }

  private static String labelOf(BoundaryMethod port, String root) {
    return "." + port.method().name() + "()." + root;
  }

  private int step(String label, Place below) {
    Step step = new Step(label, context.numbers.applyAsInt(below));
    if (!steps.contains(step)) {
      steps.add(step);
    }
    return steps.indexOf(step);
  }
}
