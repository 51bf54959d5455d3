package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.CodePlugin;
import dev.genet.internal.partitioner.reach.Plugin;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;

/**
 * Finds the instructions that can run, by following classes and small constants through parameters,
 * results and fields. It tells neither the calls of a method apart, nor the objects of a class.
 *
 * <p>All that the solver hears from elsewhere is <i>exposed</i>: code that the analysis does not
 * see uses it, with any escaped {@link Value}. A trap takes the place of what is left out, so a
 * wrong assumption cannot go unnoticed.
 */
public final class TypeFlow implements Plugin {
  /** Hears of all live instructions of a method, and again when there are more. */
  public interface Listener {
    void onLive(MethodInfo method, List<AbstractInsnNode> instructions);
  }

  public final List<Listener> listeners = new ArrayList<>();

  public final Closings closings;

  final Assumptions assumptions;
  final Calls calls;
  final Fields fields;

  private final Solver solver;
  private final Values values;
  private final CodePlugin names;
  private final Map<MethodInfo, MethodFlow> methods = new HashMap<>();
  private final Set<MethodInfo> whole = new HashSet<>();
  private final Set<MethodInfo> changed = new LinkedHashSet<>();
  private final Set<MethodInfo> simplified = new HashSet<>();

  public TypeFlow(Solver solver, Assumptions assumptions) {
    this.solver = solver;
    this.assumptions = assumptions;
    closings = new Closings(solver, assumptions);
    values = new Values(solver);
    calls = new Calls(this, values, solver);
    fields = new Fields(assumptions, values, solver);
    names = new CodePlugin(solver);
  }

  /** For the types whose instances the JVM finds by itself. */
  public void escapeAll(ClassInfo type) {
    values.escapeAll(type);
  }

  /** What stays of a method's code. */
  public Liveness livenessOf(MethodInfo method) {
    MethodFlow flow = methods.get(method);
    if (whole.contains(method)) {
      return Liveness.whole(method);
    }
    return flow == null || flow.code == null ? Liveness.none() : flow.code.liveness();
  }

  /** The method that this one calls in place of all its code, if any. */
  public @Nullable MethodInfo simplerOf(MethodInfo method) {
    return whole.contains(method) ? null : closings.simplerOf(method);
  }

  /** The methods that are called by the receiver's class, for each class that a call names. */
  public Map<ClassInfo, Set<MethodInfo>> virtualCalls() {
    return Collections.unmodifiableMap(calls.virtual);
  }

  @Override
  public void onReached(MethodInfo method) {
    MethodFlow flow = of(method);
    if (flow.code != null || whole.contains(method)) {
      return;
    }
    MethodInfo other = closings.simplerOf(method);
    if (assumptions.staysWhole(method) || method.node().instructions.size() == 0) {
      keepWhole(method, flow);
    } else if (closings.mayRun(method, () -> onReached(method))) {
      flow.code = new Interpreter(this, values, method, flow);
      if (assumptions.varies(method)) {
        flow.result.addUnknown();
      }
    } else if (other != null && simplified.add(method)) {
      calls
          .invoke(
              method,
              other.owner().name(),
              other.name(),
              other.descriptor(),
              false,
              flow.parameters.subList(method.isStatic() ? 0 : 1, flow.parameters.size()))
          .flowTo(flow.result);
    }
  }

  private void keepWhole(MethodInfo method, MethodFlow flow) {
    whole.add(method);
    noteChange(method);
    names.onReached(method);
    if (!assumptions.borrows(method)) {
      flow.parameters.forEach(Cell::escape);
    }
    if (!Calls.clones(method)) {
      flow.result.addUnknown();
    }
  }

  @Override
  public void onExposed(Item item) {
    if (item instanceof FieldInfo field) {
      fields.expose(field);
    } else if (item instanceof MethodInfo method) {
      MethodFlow flow = of(method);
      flow.parameters.forEach(Cell::addUnknown);
      flow.result.escape();
    } else {
      values.escape(values.instanceOf(item.owner()));
    }
  }

  @Override
  public void onCalled(ClassInfo receiver, MethodInfo resolved) {
    calls.invokeFromOutside(receiver, resolved);
    // A rule that names the method must mend any wrong conclusion about who receives it.
    if (assumptions.staysWhole(resolved)) {
      values.escapeAll(receiver);
    }
  }

  @Override
  public void onInstantiated(ClassInfo type) {
    type.supertypes().forEach(closings::retry);
    // The JVM hands such an object to its finalizer.
    if (type.select("finalize()V", false).stream()
        .anyMatch(one -> one.owner().node().superName != null)) {
      values.escapeAll(type);
    }
  }

  @Override
  public void onQuiet() {
    List<MethodInfo> grown = List.copyOf(changed);
    changed.clear();
    for (MethodInfo method : grown) {
      InsnList all = method.node().instructions;
      List<AbstractInsnNode> live = livenessOf(method).live().stream().mapToObj(all::get).toList();
      listeners.forEach(listener -> listener.onLive(method, live));
    }
  }

  MethodFlow of(MethodInfo method) {
    return methods.computeIfAbsent(
        method,
        key ->
            new MethodFlow(
                newParametersOf(method), values.newCell(Type.getReturnType(method.descriptor()))));
  }

  List<Cell> newParametersOf(MethodInfo method) {
    List<Cell> cells = new ArrayList<>();
    if (!method.isStatic()) {
      cells.add(values.newCell(Type.getObjectType(method.owner().name())));
    }
    for (Type parameter : Type.getArgumentTypes(method.descriptor())) {
      cells.add(values.newCell(parameter));
    }
    return cells;
  }

  void noteChange(MethodInfo method) {
    changed.add(method);
  }

  /** Keeps the classes that an instruction names, and exposes the members that its handles do. */
  void followNames(MethodInfo method, AbstractInsnNode instruction) {
    names.follow(method, instruction);
  }

  Cell make(String name, MethodInfo maker) {
    ClassInfo type = solver.mention(name, new Reason(Cause.NAMED_IN_CODE, maker));
    if (type == null) {
      return values.cellOf(values.nothing);
    }
    solver.instantiateFollowed(type, new Reason(Cause.INSTANTIATED, maker));
    return values.cellOf(values.instanceOf(type));
  }

  Cell makeClosure(MethodInfo maker, Lambda lambda, List<Cell> captured) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, maker);
    Handle body = lambda.body();
    solver.mentionAllIn(lambda.descriptor(), named);
    lambda.constants().stream()
        .filter(constant -> constant != body)
        .forEach(constant -> names.followConstant(maker, constant));
    // Making the lambda links to its body, whether or not that ever runs.
    ClassInfo owner = solver.mention(body.getOwner(), named);
    Stream.ofNullable(owner == null ? null : owner.resolveMethod(body.getName() + body.getDesc()))
        .forEach(method -> solver.keep(method, new Reason(Cause.LINKED, maker)));
    List<ClassInfo> interfaces = new ArrayList<>();
    lambda.interfaces().forEach(type -> interfaces.add(solver.program.get(type.getInternalName())));
    if (lambda.isSerializable()) {
      interfaces.add(solver.program.get("java/io/Serializable"));
      captured.forEach(Cell::escape);
    }
    interfaces.forEach(type -> solver.instantiateFollowed(type, new Reason(Cause.LAMBDA, maker)));
    return values.cellOf(values.closure(interfaces, maker, lambda, captured));
  }

  /** Takes a handler's type, which is null for any. */
  Cell catchable(@Nullable String name, MethodInfo method) {
    ClassInfo type =
        solver.mention(
            Objects.requireNonNullElse(name, "java/lang/Throwable"),
            new Reason(Cause.NAMED_IN_CODE, method));
    if (type == null) {
      return values.cellOf(values.nothing);
    }
    Cell caught = values.newCell();
    values.whenAnyEscaped(type, () -> caught.add(values.escapedOf(type)));
    return caught;
  }

  Cell instanceOf(Cell operand, Type tested) {
    ClassInfo type = tested.getSort() == Type.OBJECT ? solver.program.classOf(tested) : null;
    if (type == null || Values.holdsArrays(type)) {
      return values.unknown(Type.BOOLEAN_TYPE);
    }
    Cell result = values.newCell(Type.BOOLEAN_TYPE);
    operand.forEach(
        value -> {
          boolean holds = value instanceof Value.Instance instance && instance.isA(type);
          result.add(values.constant(holds ? 1 : 0));
          ClassInfo both = value instanceof Value.Escaped all ? Values.meet(all.bound, type) : null;
          if (both != null) {
            values.whenAnyEscaped(both, () -> result.add(values.constant(1)));
          }
        });
    return result;
  }
}
