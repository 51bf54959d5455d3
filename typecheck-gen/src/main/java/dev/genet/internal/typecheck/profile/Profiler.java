package dev.genet.internal.typecheck.profile;

import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.code.Site;
import dev.genet.internal.model.config.Allow;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.InputProfiles.Root;
import dev.genet.internal.model.plan.InputProfiles.Rule;
import dev.genet.internal.model.plan.InputProfiles.State;
import dev.genet.internal.model.plan.InputProfiles.Step;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.model.plan.Widening;
import dev.genet.internal.model.plan.WireClass;
import dev.genet.internal.typecheck.callback.CallbackFacts;
import dev.genet.internal.typecheck.callback.StubType;
import dev.genet.internal.typecheck.flow.Allocation;
import dev.genet.internal.typecheck.flow.PointsTo;
import dev.genet.internal.typecheck.flow.WholeProgram;
import dev.genet.internal.typecheck.generic.Hierarchy;
import dev.genet.internal.typecheck.profile.Inputs.Input;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Derives the {@link InputProfiles} by subset construction: a state is the set of objects that can
 * flow to a path, and a step leads to all that those of one class can hold there.
 */
public final class Profiler {
  /**
   * There can be exponentially many sets of objects, and of type arguments. Past these numbers the
   * places that are left, which are the deepest, go by their erased types.
   */
  private static final int MOST_EXACT_RULES = 20_000;

  private static final int MOST_GENERIC_STATES = 150;
  private static final int GENERIC_STATES_PER_ROOT = 4;

  private final Configuration configuration;
  private final Hierarchy hierarchy;
  private final Candidates candidates;
  private final @Nullable PointsTo pointsTo;
  private final ConstantPaths constants;
  private final Map<Place, Integer> numbers = new HashMap<>();
  private final List<Place> places = new ArrayList<>();
  private final Map<Allocation, List<WireClass>> classesOfObjects = new HashMap<>();
  private final Map<Map.Entry<WireClass, Widening>, Rule> exceptionRules = new HashMap<>();
  private final CallbackFacts callbacks;
  private final List<BoundaryMethod> entryMethods;
  private final FlowRules flows;
  private final FrameworkAnswers ofFrameworks;

  /** Each stub so far, and the places that permit it. */
  private final Multimap<StubType, Place> stubs =
      MultimapBuilder.treeKeys(StubType.ORDER).arrayListValues().build();

  private final Set<Allow> arrived = new HashSet<>();
  private final Set<Allow> applied = new HashSet<>();
  private int exactRulesLeft = MOST_EXACT_RULES;
  private int genericStatesLeft = MOST_GENERIC_STATES;

  /** Says which entry methods are also called in ways that the analysis cannot see. */
  public interface UnseenCallers {
    boolean mayCall(BoundaryMethod entryMethod, PointsTo pointsTo);
  }

  private Profiler(
      Program program,
      Configuration configuration,
      Candidates candidates,
      CallbackFacts callbacks,
      List<BoundaryMethod> entryMethods,
      @Nullable PointsTo pointsTo) {
    this.callbacks = callbacks;
    ofFrameworks = new FrameworkAnswers(configuration.frameworks(), callbacks, entryMethods);
    this.configuration = configuration;
    this.hierarchy = new Hierarchy(program);
    this.candidates = candidates;
    this.pointsTo = pointsTo;
    constants = new ConstantPaths(program, candidates.constants, pointsTo);
    this.entryMethods = entryMethods;
    flows =
        new FlowRules(
            configuration.boundary(),
            callbacks,
            hierarchy,
            candidates,
            entryMethods,
            pointsTo,
            this::numberOf);
  }

  /** {@code whole} is only asked for if there is a {@code MainClass}, and something to find out. */
  public static Profiled derive(
      Program program,
      Configuration configuration,
      Candidates candidates,
      CallbackFacts callbacks,
      List<BoundaryMethod> entryMethods,
      Supplier<WholeProgram> whole,
      UnseenCallers unseen,
      Diagnostics diagnostics) {
    Profiler byDeclarations =
        new Profiler(program, configuration, candidates, callbacks, entryMethods, null);
    Profiled declared = byDeclarations.run(unseen, diagnostics);
    // No code of the program calls a driver, so the analysis has nothing to say of its inputs.
    List<Operation> narrowable =
        Operation.ofAll(
            entryMethods.stream()
                .filter(each -> !configuration.frameworks().drivers().contains(each.entry()))
                .toList());
    boolean hasChoice =
        byDeclarations.constants.metAnyOfTheProgram()
            || !callbacks.flows().mutations().isEmpty()
            || declared.profiles().isWidenedInAnyOf(narrowable);
    if (configuration.mainClass() == null || !hasChoice || diagnostics.hasErrors()) {
      return declared;
    }
    PointsTo pointsTo = PointsTo.analyse(program, configuration, whole.get(), entryMethods);
    return new Profiler(program, configuration, candidates, callbacks, entryMethods, pointsTo)
        .run(unseen, diagnostics);
  }

  private Profiled run(UnseenCallers unseen, Diagnostics diagnostics) {
    List<Root> statics =
        configuration.boundary().sharedStatics().stream()
            .map(
                field ->
                    rootOf(
                        Inputs.of(hierarchy, field),
                        pointsTo == null ? null : pointsTo.inStatic(field),
                        null))
            .toList();
    Map<BoundaryMethod, List<Root>> roots = new LinkedHashMap<>();
    for (BoundaryMethod entryMethod : entryMethods) {
      List<Set<Allocation>> operands =
          pointsTo == null || unseen.mayCall(entryMethod, pointsTo)
              ? null
              : pointsTo.operandsOf(entryMethod);
      List<Root> ofEntryMethod = new ArrayList<>();
      for (Input input : Inputs.of(hierarchy, entryMethod)) {
        ofEntryMethod.add(
            rootOf(
                input, operands == null ? null : operands.get(ofEntryMethod.size()), entryMethod));
      }
      ofEntryMethod.addAll(statics);
      roots.put(entryMethod, List.copyOf(ofEntryMethod));
    }
    flows
        .roots()
        .forEach(
            (port, own) -> roots.put(port, Stream.concat(own.stream(), statics.stream()).toList()));
    List<State> states = new ArrayList<>();
    Map<Place, State> expanded = new HashMap<>();
    while (states.size() < places.size()) {
      states.add(expanded.computeIfAbsent(affordable(places.get(states.size())), this::stateOf));
    }
    if (pointsTo == null) {
      new PathRuleCheck(configuration.boundary(), roots, arrived, applied, stubs.keySet())
          .run(diagnostics);
    }
    Map<Operation, List<Root>> byNames = new LinkedHashMap<>();
    roots.forEach((entryMethod, own) -> byNames.put(Operation.of(entryMethod), own));
    return new Profiled(
        Minimizer.minimize(new InputProfiles(byNames, states)),
        List.copyOf(stubs.keySet()),
        this::meets);
  }

  private @Nullable Boolean meets(StubType stub, Site site) {
    PointsTo known = pointsTo;
    boolean isKnown = known != null;
    for (Place place : stubs.get(stub)) {
      for (Allocation object : place.objects()) {
        if (known != null && known.meets(object, site.instruction())) {
          return true;
        }
        isKnown &= known != null && !known.hasEscaped(object);
      }
      isKnown &= place.widened() == null;
    }
    return isKnown ? false : null;
  }

  /** {@code objects} is null where the analysis is blind. */
  private Root rootOf(
      Input input, @Nullable Set<Allocation> objects, @Nullable BoundaryMethod entryMethod) {
    Set<AllowCursor> allows =
        AllowCursor.start(
            configuration.boundary(),
            input,
            owner -> entryMethod == null || entryMethod.entry().supertypes().contains(owner));
    Type erasure = input.erasure();
    Place place;
    if (erasure.getSort() < Type.ARRAY) {
      Type box = Hierarchy.boxed(erasure);
      place = new Place(List.of(Generic.of(box)), box, Set.of(), Widening.JDK, Set.of());
    } else if (pointsTo != null && objects != null) {
      place = Place.of(pointsTo, input.declared(), erasure, objects, allows);
    } else {
      Widening reason =
          configuration.mainClass() == null ? Widening.NO_MAIN_CLASS : Widening.UNSEEN_CALLER;
      place = new Place(List.of(input.declared()), erasure, Set.of(), reason, allows);
    }
    genericStatesLeft += GENERIC_STATES_PER_ROOT;
    return new Root(input.member(), input.name(), numberOf(place));
  }

  private int numberOf(Place place) {
    return numbers.computeIfAbsent(
        affordable(place),
        key -> {
          places.add(key);
          return places.size() - 1;
        });
  }

  private Place affordable(Place place) {
    return (place.widened() == null ? exactRulesLeft : genericStatesLeft) > 0
        ? place
        : place.erased();
  }

  private State stateOf(Place place) {
    Widening reason = place.widened();
    SortedMap<WireClass, Place> classes =
        reason == null ? seenAt(place) : declaredAt(place, reason);
    Staying staying =
        new Staying(configuration.boundary().callbacks(), callbacks, hierarchy, place);
    classes.keySet().removeIf(staying::keeps);
    boolean hasChoice =
        classes.keySet().stream().map(WireClass::type).distinct().count() + staying.stubs.size() > 1
            || classes.containsKey(WireClass.ANY_ARRAY);
    for (AllowCursor cursor : place.allows()) {
      if (cursor.hasArrived()) {
        arrived.add(cursor.rule());
        if (flows.isAllowedBy(cursor.rule(), place, staying)) {
          applied.add(cursor.rule());
        } else {
          allow(cursor.rule(), place, classes, staying);
        }
      }
    }

    SortedMap<WireClass, Rule> rules = new TreeMap<>();
    classes.forEach((crossing, ofClass) -> rules.put(crossing, ruleOf(crossing, ofClass)));
    staying.stubs.forEach(
        (stub, ofStub) ->
            rules.put(WireClass.listed(Type.getObjectType(stub.name())), ruleOf(stub, ofStub)));
    rules.putAll(flows.at(place, staying));
    if (reason == null) {
      exactRulesLeft -= rules.size();
    } else if (!place.equals(place.erased())) {
      genericStatesLeft--;
    }
    Widening shown =
        reason == null && place.objects().stream().anyMatch(this::isOfAFamily)
            ? Widening.JDK
            : reason;
    return new State(hasChoice ? shown : null, rules);
  }

  /** Adds what a rule permits at the end of its path. */
  private void allow(Allow rule, Place place, Map<WireClass, Place> classes, Staying staying) {
    StubType stub = staying.stubOf(rule.type());
    if (rule.staysOnHost()) {
      if (staying.stubs.keySet().stream()
          .anyMatch(some -> some.supertypes().contains(hierarchy.classOf(rule.type())))) {
        applied.add(rule);
      }
    } else if (stub != null) {
      applied.add(rule);
      staying.stubs.put(stub, place.widen(Widening.ALLOW_RULE));
    } else {
      for (WireClass allowed : candidates.of(rule).toList()) {
        if (fits(allowed, place.erasure())) {
          applied.add(rule);
          classes.putIfAbsent(allowed, place.widen(Widening.ALLOW_RULE));
        }
      }
    }
  }

  private Rule ruleOf(StubType stub, Place place) {
    stubs.put(stub, place);
    Answers found =
        new Answers(
            configuration.boundary(),
            callbacks,
            hierarchy,
            candidates,
            flows.withPorts(),
            ofFrameworks,
            pointsTo,
            place,
            stub);
    return new Rule(0, 0, stepsTo(found.parts.stream()), List.of(), found.answers);
  }

  private List<Step> stepsTo(Stream<Parts.Part> parts) {
    return parts.map(part -> new Step(part.label(), numberOf(part.place()))).toList();
  }

  private SortedMap<WireClass, Place> declaredAt(Place place, Widening reason) {
    SortedMap<WireClass, Place> classes = new TreeMap<>();
    for (Generic declared : place.declared()) {
      Place one =
          new Place(List.of(declared), place.erasure(), Set.of(), place.widened(), place.allows());
      Stream.concat(
              candidates.of(declared, reason),
              candidates.erasedArraysOf(declared.erasure(), place.erasure()))
          .forEach(crossing -> classes.putIfAbsent(crossing, one));
    }
    return classes;
  }

  private SortedMap<WireClass, Place> seenAt(Place place) {
    SortedMap<WireClass, Set<Allocation>> byClass = new TreeMap<>();
    for (Allocation object : place.objects()) {
      classesOfObjects.computeIfAbsent(object, key -> candidates.of(object).toList()).stream()
          .filter(crossing -> fits(crossing, place.erasure()))
          .forEach(
              crossing -> byClass.computeIfAbsent(crossing, key -> new HashSet<>()).add(object));
    }
    SortedMap<WireClass, Place> classes = new TreeMap<>();
    byClass.forEach(
        (crossing, objects) ->
            classes.put(
                crossing,
                new Place(place.declared(), place.erasure(), objects, null, place.allows())));
    return classes;
  }

  /** Such as some {@code Throwable}. The JDK's lists differ too little to count. */
  private boolean isOfAFamily(Allocation object) {
    return object.kind() == Allocation.Kind.SOME
        && Stream.of(Collection.class, Map.class, Map.Entry.class, Object[].class)
            .noneMatch(container -> hierarchy.isSubtype(object.type(), Type.getType(container)))
        && classesOfObjects.getOrDefault(object, List.of()).stream()
                .map(WireClass::type)
                .distinct()
                .count()
            > 1;
  }

  private boolean fits(WireClass crossing, Type erasure) {
    if (crossing.equals(WireClass.ANY_ARRAY)) {
      return erasure.getSort() == Type.ARRAY || Hierarchy.isAboveArrays(erasure);
    }
    return hierarchy.isSubtype(crossing.type(), erasure)
        || candidates.mayRebuild(crossing, erasure);
  }

  private Rule ruleOf(WireClass crossing, Place place) {
    ClassInfo type = hierarchy.classOf(crossing.type());
    if (type != null && (type.isEnum() || configuration.isEntry(type))) {
      return new Rule(0, 0, List.of(), List.of());
    }
    if (FrameworkAnswers.isListed(place)) {
      Parts parts = new Parts(hierarchy, candidates, null, place.widen(Widening.JDK), crossing);
      return new Rule(
          parts.first.size(),
          parts.repeated.size(),
          stepsTo(
              Stream.concat(parts.first.stream(), parts.repeated.stream())
                  .map(part -> FrameworkAnswers.withoutExceptions(part, hierarchy))),
          List.of());
    }
    if (type != null
        && type.isPlatform()
        && type.isThrowable()
        && place.widened() != null
        && place.allows().isEmpty()) {
      // Each place that permits anything has hundreds of these, and their parts depend on no type.
      return exceptionRules.computeIfAbsent(
          Map.entry(crossing, place.widened()), key -> ruleFromParts(crossing, place));
    }
    return ruleFromParts(crossing, place);
  }

  private Rule ruleFromParts(WireClass crossing, Place place) {
    Parts parts = new Parts(hierarchy, candidates, pointsTo, place, crossing);
    return new Rule(
        parts.first.size(),
        parts.repeated.size(),
        stepsTo(Stream.of(parts.first, parts.repeated, parts.fields).flatMap(List::stream)),
        constants.at(place, crossing));
  }
}
