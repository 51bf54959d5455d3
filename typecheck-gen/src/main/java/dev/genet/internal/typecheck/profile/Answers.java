package dev.genet.internal.typecheck.profile;

import com.google.common.collect.Streams;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.config.BoundaryRules;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.FlowReentries;
import dev.genet.internal.typecheck.callback.HostCode;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.generic.Hierarchy;
import dev.genet.internal.typecheck.profile.Inputs.Input;
import dev.genet.internal.wire.Profiles;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What the host may answer to the calls of one stub at one place. Each result, exception and
 * argument that may change is a further place, below the stub's.
 */
final class Answers {
  private static final Type THROWABLE = Type.getType(Throwable.class);
  private static final String THROWN = "thrown";

  final List<Parts.Part> parts = new ArrayList<>();
  final List<InputProfiles.Answer> answers = new ArrayList<>();

  private final BoundaryRules rules;
  private final CallbackFacts callbacks;
  private final Hierarchy hierarchy;
  private final Candidates candidates;
  private final List<BoundaryMethod> entryMethods;
  private final FrameworkAnswers ofFrameworks;
  private final @Nullable PointsTo pointsTo;
  private final Place place;
  private final StubType stub;

  /** {@code place} has only the objects that get this stub. */
  Answers(
      BoundaryRules rules,
      CallbackFacts callbacks,
      Hierarchy hierarchy,
      Candidates candidates,
      List<BoundaryMethod> entryMethods,
      FrameworkAnswers ofFrameworks,
      @Nullable PointsTo pointsTo,
      Place place,
      StubType stub) {
    this.rules = rules;
    this.callbacks = callbacks;
    this.hierarchy = hierarchy;
    this.candidates = candidates;
    this.entryMethods = entryMethods;
    this.ofFrameworks = ofFrameworks;
    this.pointsTo = place.widened() == null ? pointsTo : null;
    this.place = place;
    this.stub = stub;
    callbacks.offered().of(stub).forEach(this::add);
  }

  private void add(BoundaryMethod called) {
    MethodInfo method = called.method();
    List<Input> operands =
        Inputs.operandsOf(
            hierarchy,
            called,
            Objects.requireNonNullElse(
                hierarchy.infer(called.entry(), place.declared().get(0)), Map.of()));
    Set<Handle> implementations = implementationsOf(called);
    HostCode.Reach reach = callbacks.hostCode().get().from(implementations);
    Widening blind = whyBlind(implementations);

    Input result = operands.get(operands.size() - 1);
    List<Generic> ofResult = typesOf(called, operands, operands.size() - 1);
    List<Integer> steps = new ArrayList<>();
    steps.add(
        step(called, result, ofResult, blind, (known, object) -> known.returnedBy(object, method)));
    steps.add(stepToThrown(called, result, reach));
    boolean changesFreely = pointsTo == null;
    boolean changes = false;
    for (int i = 0; i < operands.size() - 1; i++) {
      int index = i;
      Input argument = operands.get(i);
      List<Generic> types = typesOf(called, operands, i);
      boolean allowed = !cursorsAt(called, argument).isEmpty();
      // If an unseen equals could change its argument, any class would have to enter.
      boolean written =
          types.stream().map(Generic::erasure).anyMatch(candidates::mayChange)
              && (allowed
                  || (pointsTo == null && !called.isEquals())
                  || implementations.stream()
                      .anyMatch(code -> callbacks.writes().mayWrite(code, method, index)));
      changes |= written;
      changesFreely |= written && allowed;
      steps.add(
          written
              ? step(
                  called,
                  argument,
                  types,
                  blind,
                  (known, object) -> known.passedTo(object, method, index))
              : Profiles.Answer.NOTHING);
    }
    Set<BoundaryMethod> declared = ofFrameworks.during(method);
    answers.add(
        new InputProfiles.Answer(
            Operation.of(called),
            steps,
            Operation.ofAll(
                entryMethods.stream()
                    .filter(
                        entry ->
                            reach.entryMethods().contains(entry)
                                || FlowReentries.mayCall(reach.jdk(), entry)
                                || declared.contains(entry)
                                || isAllowed(rules, called, entry))
                    .toList()),
            changes ? changeable(changesFreely || blind != null, reach) : List.of()));
  }

  private List<Generic> typesOf(BoundaryMethod called, List<Input> operands, int index) {
    List<Type> used = callbacks.used().of(called, index);
    return used == null
        ? List.of(operands.get(index).declared())
        : used.stream().map(Generic::of).toList();
  }

  /** At a widened place, those that the build knows. There may be others. */
  private Set<Handle> implementationsOf(BoundaryMethod called) {
    HostCode code = callbacks.hostCode().get();
    if (pointsTo == null) {
      return code.implementationsIn(called.entry(), called.method());
    }
    Set<Handle> all = new HashSet<>();
    for (Allocation object : place.objects()) {
      Lambda lambda = pointsTo.lambdaOf(object);
      ClassInfo type = Objects.requireNonNull(hierarchy.classOf(object.type()));
      if (lambda != null) {
        all.addAll(code.implementationsOf(lambda, called.method()));
      } else if (object.kind() == Allocation.Kind.EXACT) {
        all.addAll(HostCode.implementationsOf(type, called.method()));
      } else {
        // The JDK made it, perhaps around one of the program's objects, as andThen does.
        all.addAll(code.implementationsIn(called.entry(), called.method()));
        all.add(
            HostCode.direct(
                called.entry().name(), called.method().name(), called.method().descriptor()));
      }
    }
    return all;
  }

  /** Why the analysis has not seen all calls of these objects, or null if it has. */
  private @Nullable Widening whyBlind(Set<Handle> implementations) {
    PointsTo known = pointsTo;
    if (known == null) {
      return place.widened();
    }
    boolean ofJdk =
        place.objects().stream()
            .anyMatch(
                object ->
                    known.lambdaOf(object) == null
                        && (isOfJdk(object.type().getInternalName())
                            || implementations.stream()
                                .map(Handle::getOwner)
                                .anyMatch(this::isOfJdk)));
    if (ofJdk) {
      return Widening.JDK;
    }
    return place.objects().stream().anyMatch(known::hasEscaped) ? Place.whyUnknown(known) : null;
  }

  private boolean isOfJdk(String name) {
    ClassInfo type = hierarchy.classOf(Type.getObjectType(name));
    return type == null || type.isPlatform();
  }

  private int step(
      BoundaryMethod called,
      Input root,
      List<Generic> types,
      @Nullable Widening blind,
      BiFunction<PointsTo, Allocation, Set<Allocation>> flows) {
    if (root.erasure().getSort() < Type.ARRAY) {
      return Profiles.Answer.NOTHING;
    }
    Set<AllowCursor> allows = cursorsAt(called, root);
    if (pointsTo == null || blind != null) {
      return add(called, root, new Place(types, root.erasure(), Set.of(), blind, allows));
    }
    Set<Allocation> objects = new HashSet<>();
    for (Allocation object : place.objects()) {
      objects.addAll(flows.apply(pointsTo, object));
    }
    Place seen = Place.of(pointsTo, root.declared(), root.erasure(), objects, allows);
    return add(
        called,
        root,
        seen.widened() == null
            ? seen
            : new Place(types, root.erasure(), Set.of(), seen.widened(), allows));
  }

  /** What is thrown is not followed. Other languages than Java need not declare it. */
  private int stepToThrown(BoundaryMethod called, Input result, HostCode.Reach reach) {
    List<Generic> declared =
        Streams.concat(
                Stream.of("java/lang/RuntimeException", "java/lang/Error"),
                called.method().node().exceptions.stream(),
                reach.made().stream()
                    .filter(type -> type.isSubtypeOf(THROWABLE.getInternalName()))
                    .map(ClassInfo::name)
                    .sorted())
            .map(Type::getObjectType)
            .distinct()
            .map(Generic::of)
            .toList();
    Input root =
        new Input(
            result.member(), result.holder(), THROWN, THROWN, Generic.of(THROWABLE), THROWABLE);
    Place listed = ofFrameworks.thrownBy(called.entry());
    if (listed != null) {
      return add(called, root, listed);
    }

    return add(
        called,
        root,
        new Place(declared, THROWABLE, Set.of(), Widening.THROWN, cursorsAt(called, root)));
  }

  private int add(BoundaryMethod called, Input root, Place below) {
    parts.add(new Parts.Part(stepTo(called) + "." + root.name(), below));
    return parts.size() - 1;
  }

  private static String stepTo(BoundaryMethod called) {
    return "." + called.method().name() + "()";
  }

  /** A rule may name the callback's method, or go on from the path of the stub. */
  private Set<AllowCursor> cursorsAt(BoundaryMethod called, Input root) {
    Set<AllowCursor> cursors =
        new HashSet<>(AllowCursor.start(rules, root, stub.supertypes()::contains));
    cursors.addAll(
        AllowCursor.advance(
            AllowCursor.advance(place.allows(), stepTo(called)), "." + root.name()));
    return cursors;
  }

  static boolean isAllowed(BoundaryRules rules, BoundaryMethod called, BoundaryMethod entryMethod) {
    return rules.callbacks().reentries().stream()
        .anyMatch(
            rule ->
                rule.from().contains(called.method())
                    && rule.to().contains(entryMethod.method())
                    && entryMethod.entry().supertypes().contains(rule.entry()));
  }

  /** Code that is not seen, such as a mapper's reflection, is taken to leave final fields alone. */
  private List<String> changeable(boolean byUnseenCode, HostCode.Reach reach) {
    return candidates.values().stream()
        .flatMap(
            type ->
                type.lineage().stream()
                    .filter(owner -> !owner.isPlatform())
                    .flatMap(owner -> owner.fields().stream())
                    .filter(field -> !field.has(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL))
                    .filter(
                        field ->
                            byUnseenCode
                                || reach.written().contains(field)
                                || HostCode.isCache(field))
                    .map(field -> type + "#" + field.name()))
        .distinct()
        .sorted()
        .toList();
  }
}
