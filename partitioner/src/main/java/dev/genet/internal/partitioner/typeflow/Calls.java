package dev.genet.internal.partitioner.typeflow;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Lambda;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.partitioner.reach.Reason;
import dev.genet.internal.partitioner.reach.Solver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Links each call to the methods that its receivers select. */
final class Calls {
  /** All calls of a method on the escaped instances of a type are followed as one. */
  private record OnEscaped(ClassInfo bound, MethodInfo resolved, boolean dispatches) {}

  /** The cells of the functional method of one closure. */
  private record Entry(List<Cell> parameters, Cell result) {}

  private final TypeFlow flow;
  private final Values values;
  private final Solver solver;
  private final Map<OnEscaped, Call> shared = new HashMap<>();
  private final Map<Closure, Entry> entries = new HashMap<>();
  private final Set<OnEscaped> fromOutside = new HashSet<>();

  /** The methods that are called by the receiver's class, for each class that a call names. */
  final Map<ClassInfo, Set<MethodInfo>> virtual = new LinkedHashMap<>();

  Calls(TypeFlow flow, Values values, Solver solver) {
    this.flow = flow;
    this.values = values;
    this.solver = solver;
  }

  /** Returns the cell of the result. */
  Cell invoke(
      MethodInfo caller,
      String owner,
      String name,
      String descriptor,
      boolean isVirtual,
      List<Cell> arguments) {
    Reason named = new Reason(Cause.NAMED_IN_CODE, caller);
    solver.mentionAllIn(descriptor, named);
    solver.mention(owner, named);
    ClassInfo type = solver.program.find(owner.startsWith("[") ? "java/lang/Object" : owner);
    MethodInfo resolved = type == null ? null : type.resolveMethod(name + descriptor);
    Type returned = Type.getReturnType(descriptor);
    // A method handle's methods take any descriptor.
    if (type == null || resolved == null) {
      arguments.forEach(Cell::escape);
      return values.unknown(returned);
    }
    solver.keep(resolved, new Reason(Cause.LINKED, caller));
    boolean dispatches = isVirtual && resolved.isVirtual();
    Call call = new Call(type, resolved, dispatches, arguments, values.newCell(returned), caller);
    if (resolved.isStatic()) {
      link(call, resolved);
    } else {
      noteVirtual(call);
      arguments.get(0).forEach(receiver -> dispatch(call, receiver));
    }
    Cell fixed = values.cellOfFixed(flow.assumptions.fixedResultOf(resolved));
    return fixed == null ? call.result : fixed;
  }

  /** For a caller that the analysis does not see. */
  void invokeFromOutside(ClassInfo receiver, MethodInfo resolved) {
    OnEscaped key = new OnEscaped(receiver, resolved, true);
    if (fromOutside.add(key)) {
      Call call = sharedCall(key);
      noteVirtual(call);
      call.arguments.stream().skip(1).forEach(Cell::addUnknown);
      call.result.escape();
    }
  }

  private void noteVirtual(Call call) {
    if (call.dispatches) {
      virtual.computeIfAbsent(call.named, key -> new LinkedHashSet<>()).add(call.resolved);
    }
  }

  private void dispatch(Call call, Value receiver) {
    if (receiver instanceof Value.Instance instance) {
      if (instance.isA(call.named)) {
        dispatchOn(call, instance);
      }
    } else if (receiver instanceof Value.Escaped all) {
      ClassInfo bound = Values.meet(all.bound, call.named);
      if (bound != null) {
        share(call, sharedCall(new OnEscaped(bound, call.resolved, call.dispatches)));
      }
    } else if (receiver instanceof Value.Array && Values.holdsArrays(call.named)) {
      enter(call, call.resolved, receiver);
    } else if (receiver instanceof Value.Primitive) {
      // A method reference, whose argument is boxed on the way.
      share(call, sharedCall(new OnEscaped(call.named, call.resolved, call.dispatches)));
    }
  }

  private void dispatchOn(Call call, Value.Instance receiver) {
    if (!call.dispatches) {
      enter(call, call.resolved, receiver);
      return;
    }
    if (receiver instanceof Closure closure && closure.implementsMethod(call.resolved)) {
      if (call.linked.add(closure)) {
        Entry entry = entryOf(closure);
        pass(call.arguments.subList(1, call.arguments.size()), entry.parameters());
        entry.result().flowTo(call.result);
      }
      return;
    }
    if (!(receiver instanceof Closure)
        && flow.assumptions.standsForUnseenClasses(receiver.type)
        && !call.resolved.has(Opcodes.ACC_FINAL)) {
      leave(call);
    }
    ClassInfo selecting =
        receiver.type.supertypes().contains(call.resolved.owner()) ? receiver.type : call.named;
    for (MethodInfo target :
        selecting.select(call.resolved.signature(), call.resolved.isPackagePrivate())) {
      if (!target.isAbstract()) {
        enter(call, target, receiver);
      }
    }
  }

  private void enter(Call call, MethodInfo target, Value receiver) {
    link(call, target).parameters.get(0).add(receiver);
    if (call.caller == null) {
      call.arguments.get(0).add(receiver);
    }
    if (clones(target)) {
      call.result.add(receiver);
    }
  }

  /** Whether it is the JVM's method whose result is of its receiver's class. */
  static boolean clones(MethodInfo method) {
    return method.has(Opcodes.ACC_NATIVE) && method.name().equals("clone");
  }

  private MethodFlow link(Call call, MethodInfo target) {
    MethodFlow callee = flow.of(target);
    if (call.linked.add(target)) {
      solver.reachFollowed(
          target,
          call.caller == null
              ? new Reason(Cause.OVERRIDES_CALLED_METHOD, call.resolved)
              : new Reason(Cause.CALLED, call.caller));
      int first = target.isStatic() ? 0 : 1;
      int count = call.arguments.size();
      pass(call.arguments.subList(first, count), callee.parameters.subList(first, count));
      callee.result.flowTo(call.result);
      callee.forEachPassedBack(index -> call.arguments.get(index).flowTo(call.result));
    }
    return callee;
  }

  private void leave(Call call) {
    if (call.linked.add(this)) {
      call.arguments.stream().skip(1).forEach(Cell::escape);
      call.result.addUnknown();
    }
  }

  private void share(Call call, Call all) {
    if (call.linked.add(all)) {
      int count = call.arguments.size();
      pass(call.arguments.subList(1, count), all.arguments.subList(1, count));
      all.result.flowTo(call.result);
      if (call.caller != null) {
        solver.keep(call.resolved, new Reason(Cause.CALLED, call.caller));
      }
    }
  }

  private Call sharedCall(OnEscaped key) {
    Call known = shared.get(key);
    if (known != null) {
      return known;
    }
    MethodInfo resolved = key.resolved();
    Call call =
        new Call(
            key.bound(),
            resolved,
            key.dispatches(),
            flow.newParametersOf(resolved),
            values.newCell(Type.getReturnType(resolved.descriptor())),
            null);
    shared.put(key, call);
    values.forEachEscaped(key.bound(), receiver -> dispatchOn(call, receiver));
    return call;
  }

  private Entry entryOf(Closure closure) {
    Entry known = entries.get(closure);
    if (known != null) {
      return known;
    }
    Type type = closure.lambda.instantiatedType();
    Entry entry =
        new Entry(
            Arrays.stream(type.getArgumentTypes()).map(values::newCell).toList(),
            values.newCell(type.getReturnType()));
    entries.put(closure, entry);
    flow.assumptions.whenNeeded(closure.lambda, () -> values.later(() -> runBody(closure, entry)));
    return entry;
  }

  private void runBody(Closure closure, Entry entry) {
    Lambda lambda = closure.lambda;
    Handle body = lambda.body();
    List<Cell> arguments = new ArrayList<>();
    Cell made = lambda.constructs() ? flow.make(body.getOwner(), closure.maker) : null;
    Stream.ofNullable(made).forEach(arguments::add);
    arguments.addAll(closure.captured);
    arguments.addAll(entry.parameters());
    Cell result =
        invoke(
            closure.maker,
            body.getOwner(),
            body.getName(),
            body.getDesc(),
            lambda.dispatches(),
            arguments);
    result.whenFilled(() -> (made == null ? result : made).flowTo(entry.result()));
  }

  private static void pass(List<Cell> arguments, List<Cell> parameters) {
    for (int i = 0; i < arguments.size(); i++) {
      arguments.get(i).flowTo(parameters.get(i));
    }
  }
}
