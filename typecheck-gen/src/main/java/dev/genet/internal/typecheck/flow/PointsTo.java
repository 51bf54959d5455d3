package dev.genet.internal.typecheck.flow;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import soot.G;
import soot.Local;
import soot.PointsToSet;
import soot.Scene;
import soot.SootFieldRef;
import soot.jimple.spark.pag.AllocDotField;
import soot.jimple.spark.pag.AllocNode;
import soot.jimple.spark.pag.Node;
import soot.jimple.spark.pag.PAG;
import soot.jimple.spark.sets.P2SetVisitor;
import soot.jimple.spark.sets.PointsToSetInternal;

/** Which objects can be where in the unpartitioned program, as Soot's Spark finds it. */
public final class PointsTo {
  private final Model model;
  private final PAG graph;
  private final Set<Allocation> escapedObjects;
  private final Map<ClassInfo, Boolean> escaped = new HashMap<>();
  private final Map<Integer, AllocNode> nodes = new HashMap<>();

  private PointsTo(Model model) {
    this.model = model;
    model.write();
    graph = Spark.run(model.heap.world.method, model.heap.allocations.keySet());
    graph.getAllocNodeNumberer().forEach(node -> nodes.put(allocationOf(node).number(), node));
    escapedObjects = in(model.heap.escaped(model.heap.world));
  }

  /**
   * Runs the analysis, whose results last only as long as {@code use} runs. Soot keeps its state in
   * static fields, so analyses take turns.
   */
  public static synchronized <T> T analyse(
      Program program,
      Configuration configuration,
      WholeProgram whole,
      List<BoundaryMethod> entryMethods,
      Function<PointsTo, T> use) {
    try {

      return use.apply(new PointsTo(new Model(program, configuration, whole, entryMethods)));
    } finally {
      G.reset();
    }
  }

  /** Whether the analysis follows values of this type. For the others, the type says all. */
  public boolean follows(Type type) {
    return model.jdkTypes.isFollowed(type);
  }

  /** Whether reflection, deserialization or native code may be behind an unknown object. */
  public boolean reflects() {
    return model.reflects;
  }

  /** Whether the program is too large for Spark to see all of it. */
  public boolean isPartial() {
    return model.scope.isPartial();
  }

  /** An object that is wherever this constant is, and nowhere else. Not every constant has one. */
  public @Nullable Allocation markerOf(FieldInfo constant) {
    return model.markers.get(constant);
  }

  public boolean hasEscaped(Allocation object) {
    return escapedObjects.contains(object);
  }

  public boolean hasEscaped(ClassInfo type) {
    return escaped.computeIfAbsent(
        type, key -> escapedObjects.stream().anyMatch(object -> isA(object, type)));
  }

  /**
   * What the host passes to an entry method: the receiver, if there is one, and then each argument.
   * Returns null if the host is never seen to call it.
   */
  public @Nullable List<Set<Allocation>> operandsOf(BoundaryMethod entryMethod) {
    List<Call> calls =
        model.calls.resembling(entryMethod).stream()
            .filter(call -> enters(call, entryMethod))
            .toList();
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

  public Set<Allocation> inStatic(FieldInfo field) {
    SootFieldRef known = model.classes.fields().get(field);
    return known == null ? Set.of() : objectsOf(graph.reachingObjects(known.resolve()));
  }

  public Set<Allocation> inField(Allocation holder, FieldInfo field) {
    return in(holder, model.classes.fields().get(field));
  }

  /** Slot 0 has the elements or the keys, and slot 1 a map's values. */
  public Set<Allocation> inSlot(Allocation holder, int slot) {
    return in(holder, model.heap.contents.get(slot));
  }

  /** The collections, arrays and comparators that an object was made of, however indirectly. */
  public Set<Allocation> behind(Allocation object) {
    Set<Allocation> found = new HashSet<>();
    Deque<Allocation> pending = new ArrayDeque<>(List.of(object));
    while (!pending.isEmpty()) {
      in(pending.remove(), model.heap.sources).stream().filter(found::add).forEach(pending::add);
    }
    return found;
  }

  private boolean enters(Call call, BoundaryMethod entryMethod) {
    if (!Scene.v().getReachableMethods().contains(call.body().method)) {
      return false;
    }
    ClassInfo owner = model.program.find(call.owner());
    if (owner == null || !entryMethod.method().isVirtual()) {
      return owner != null
          && owner.resolveMethod(entryMethod.method().signature()) == entryMethod.method();
    }
    boolean related =
        entryMethod.entry().supertypes().contains(owner)
            || owner.supertypes().contains(entryMethod.entry());
    boolean mayBeUnknown = related && (reflects() || hasEscaped(entryMethod.entry()));
    return in(call.receiver()).stream()
        .anyMatch(
            object ->
                object.kind() == Allocation.Kind.UNKNOWN
                    ? mayBeUnknown
                    : isA(object, entryMethod.entry()));
  }

  private boolean isA(Allocation object, ClassInfo type) {
    return model.hierarchy.isSubtype(object.type(), Type.getObjectType(type.name()));
  }

  private Set<Allocation> inAny(List<Call> calls, Function<Call, @Nullable Local> operand) {
    Set<Allocation> all = new HashSet<>();
    calls.forEach(call -> all.addAll(in(operand.apply(call))));
    return all;
  }

  private Set<Allocation> in(@Nullable Local variable) {
    return variable == null ? Set.of() : objectsOf(graph.reachingObjects(variable));
  }

  private Set<Allocation> in(Allocation holder, @Nullable SootFieldRef field) {
    AllocDotField node =
        field == null
            ? null
            : Objects.requireNonNull(nodes.get(holder.number())).dot(field.resolve());
    return node == null ? Set.of() : objectsOf(node.getP2Set());
  }

  private Set<Allocation> objectsOf(PointsToSet set) {
    Set<Allocation> objects = new HashSet<>();
    ((PointsToSetInternal) set)
        .forall(
            new P2SetVisitor() {
              @Override
              public void visit(Node node) {
                objects.add(allocationOf((AllocNode) node));
              }
            });
    return objects;
  }

  private Allocation allocationOf(AllocNode node) {
    return Objects.requireNonNull(model.heap.allocations.get(node.getNewExpr()));
  }
}
