package dev.genet.internal.typecheck.flow;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimap;
import dev.genet.internal.model.cache.Cache;
import dev.genet.internal.model.cache.Key;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.typecheck.copy.SharedConstant;
import dev.genet.internal.typecheck.flow.PointerProgram.FieldSymbol;
import dev.genet.internal.typecheck.flow.PointerProgram.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A {@link Translation} with Spark's answer to it, which {@link PointsTo} documents. */
final class SolvedProgram {
  final Translation translation;
  private final Solution solution;
  private final Map<Integer, Set<Allocation>> sets = new HashMap<>();

  /** The index of the set in each variable and static field that was asked for. */
  private final Map<Object, Integer> asked = new HashMap<>();

  private final Set<Allocation> escapedObjects;
  private final Set<ClassInfo> escapedTypes = new HashSet<>();
  private final Multimap<BoundaryMethod, Call> entering;

  /** If the cache has the answer, Soot is not even loaded. */
  SolvedProgram(Translation translation) {
    this.translation = translation;
    translation.write();
    List<Variable> variables = translation.hostCalls.operands();
    List<FieldSymbol> statics =
        Stream.concat(
                translation.configuration.boundary().sharedStatics().stream(),
                translation.whole.constants().stream().map(SharedConstant::field))
            .map(translation.symbols.fields()::get)
            .filter(Objects::nonNull)
            .toList();
    solution =
        solve(
            SparkInput.encode(
                translation.symbols.program, variables, statics, translation.heap.escaped),
            translation.whole.cache());
    Iterator<Integer> answers = solution.asked().iterator();
    Stream.concat(variables.stream(), statics.stream())
        .forEach(place -> asked.put(place, answers.next()));
    escapedObjects = setAt(answers.next());
    escapedObjects.forEach(object -> escapedTypes.addAll(supertypesOf(object)));
    entering = translation.hostCalls.byEntryMethod(translation.program, this);
  }

  private static Solution solve(byte[] input, Cache cache) {
    return cache.get(Key.of("points-to").with(input), Solution.FORMAT, () -> Spark.solve(input));
  }

  boolean hasEscaped(Allocation object) {
    return escapedObjects.contains(object);
  }

  boolean hasEscaped(ClassInfo type) {
    return escapedTypes.contains(type);
  }

  @Nullable List<Set<Allocation>> operandsOf(BoundaryMethod entryMethod) {
    Collection<Call> calls = entering.get(entryMethod);
    if (calls.isEmpty()) {
      return null;
    }
    List<Set<Allocation>> operands = new ArrayList<>();
    if (!entryMethod.method().isStatic() && !entryMethod.method().isConstructor()) {
      operands.add(inAny(calls, Call::receiver));
    }
    for (int i = 0; i < Type.getArgumentCount(entryMethod.method().descriptor()); i++) {
      int index = i;
      operands.add(inAny(calls, call -> call.arguments().get(index)));
    }
    return operands;
  }

  Set<Allocation> inStatic(FieldInfo field) {
    FieldSymbol known = translation.symbols.fields().get(field);
    return known == null ? Set.of() : setAt(Objects.requireNonNull(asked.get(known)));
  }

  boolean canRun(Body body) {
    return solution.reachable().get(body.method.number);
  }

  /** None for an array, which is of no entry class. */
  Set<ClassInfo> supertypesOf(Allocation object) {
    ClassInfo type = translation.hierarchy.classOf(object.type());
    return type == null ? Set.of() : type.supertypes();
  }

  /** For an operand of the {@link HostCalls}. */
  Set<Allocation> in(@Nullable Variable variable) {
    return variable == null ? Set.of() : setAt(Objects.requireNonNull(asked.get(variable)));
  }

  private Set<Allocation> inAny(
      Collection<Call> calls, Function<Call, @Nullable Variable> operand) {
    Set<Allocation> all = new HashSet<>();
    calls.forEach(call -> all.addAll(in(operand.apply(call))));
    return all;
  }

  Set<Allocation> in(Allocation holder, @Nullable FieldSymbol field) {
    Map<Integer, Integer> fields = Objects.requireNonNull(solution.fieldsOf().get(holder.number()));
    Integer index = field == null ? null : fields.get(field.number);
    return index == null ? Set.of() : setAt(index);
  }

  private Set<Allocation> setAt(int index) {
    return sets.computeIfAbsent(
        index,
        key ->
            solution.sets().get(index).stream()
                .map(translation.heap.allocations::get)
                .collect(ImmutableSet.toImmutableSet()));
  }
}
