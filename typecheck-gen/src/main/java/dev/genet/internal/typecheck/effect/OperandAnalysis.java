package dev.genet.internal.typecheck.effect;

import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Declaration;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Generic;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Call;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapAnalysis;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.Slot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Follows one method's parameters, or one static field, through the calls that they can reach.
 *
 * <p>All other state is one unknown object. Whatever is stored there, in a parameter, or given to
 * code that is not followed has escaped, and counts as written. So no alias can hide a write.
 */
final class OperandAnalysis extends HeapAnalysis {
  /** Past this many, a method has one activation for all its further callers. */
  private static final int MOST_SEPARATE = 200;

  private static final int MOST_ACTIVATIONS = 600;

  /** A call that is given only new objects matters if one of them comes to hold a parameter. */
  private static final int MOST_FOR_NEW_OBJECTS = 80;

  private static final int MOST_TARGETS = 64;
  private static final long MOST_STEPS = 60_000;

  private record Pending(Call call, MethodInfo target) {}

  /** Something that the method is given, or that is below it. */
  private final class Input extends HeapObject {
    final int root;
    final Generic declared;

    Input(int root, Generic declared) {
      super(declared.erasure(), false, Side.ENCLAVE, null);
      this.root = root;
      this.declared = declared;
    }

    @Override
    protected void fill(Object key, Pointer field) {
      if (key instanceof FieldInfo part) {
        field.add(input(root, Declaration.of(part).result()));
      } else if (key == Slot.CONTENTS && mayContain(type)) {
        elementsOf(declared).forEach(element -> field.add(input(root, element)));
      }
    }

    @Override
    protected boolean isOpaque() {
      return true;
    }
  }

  private final Effects effects;
  private final MethodInfo method;
  private final @Nullable FieldInfo shared;
  private final HeapObject unknown =
      new HeapObject(OBJECT, false, Side.ENCLAVE, null) {
        @Override
        protected void fill(Object key, Pointer field) {
          if (key != Slot.BACKING) {
            field.add(this);
          }
        }

        @Override
        protected boolean isOpaque() {
          return true;
        }
      };
  private final Pointer anything = heap.pointer().add(unknown);
  private final Map<String, Input> inputs = new LinkedHashMap<>();
  private final Map<MethodInfo, Activation> merged = new HashMap<>();
  private final List<Pending> pending = new ArrayList<>();
  private final List<Call> calls = new ArrayList<>();
  private final Set<Call> followed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Call> onUnknown = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Call> blocking = new ArrayList<>();
  private int activations;

  /** With a static field, the result is for that alone. */
  OperandAnalysis(Effects effects, MethodInfo method, @Nullable FieldInfo shared) {
    super(effects.program);
    this.effects = effects;
    this.method = method;
    this.shared = shared;
    heap.escaped().add(unknown);
    heap.escaped().forEach(this::expose);
  }

  List<Set<Use>> run() {
    List<Type> roots =
        shared == null ? List.of(Type.getArgumentTypes(method.descriptor())) : List.of(OBJECT);
    List<Set<Use>> uses = new ArrayList<>();
    roots.forEach(
        type -> uses.add(Heap.isValue(type) ? EnumSet.of(Use.READS) : EnumSet.noneOf(Use.class)));
    if (roots.stream().allMatch(Heap::isValue)) {
      return uses;
    }
    Activation top = hasCode(method) ? start() : null;
    if (top == null || !solve()) {
      for (int i = 0; i < roots.size(); i++) {
        if (!Heap.isValue(roots.get(i))) {
          uses.get(i).addAll(EnumSet.of(Use.READS, Use.WRITES, Use.KEEPS, Use.RETURNS));
        }
      }
      noteOwnLock(uses);
      return uses;
    }
    for (Access access : heap.accesses()) {
      for (HeapObject object : access.target().objects()) {
        if (object instanceof Input input && !(access.call() != null && Heap.isValue(input.type))) {
          Set<Use> ofRoot = uses.get(input.root);
          ofRoot.add(access.writes() ? Use.WRITES : Use.READS);
          if (!ofRoot.contains(Use.POLLS) && Polling.isAt(access)) {
            ofRoot.add(Use.POLLS);
          }
          if (access.kind() == Access.Kind.LOCK) {
            ofRoot.add(Use.LOCKS);
          }
        }
      }
    }
    blocking.forEach(call -> note(call.operands().get(0).objects(), uses, Use.POLLS));
    note(heap.escaped().objects(), uses, Use.WRITES, Use.KEEPS);
    note(Heap.reachableFrom(top.result.objects()), uses, Use.RETURNS);
    noteOwnLock(uses);
    noteOtherLocks(uses);
    return uses;
  }

  private void noteOwnLock(List<Set<Use>> uses) {
    for (Set<Use> ofRoot : uses) {
      if (shared == null && method.has(Opcodes.ACC_SYNCHRONIZED) && ofRoot.contains(Use.WRITES)) {
        ofRoot.add(Use.UNDER_LOCK);
      }
    }
  }

  private void noteOtherLocks(List<Set<Use>> uses) {
    for (Access access : heap.accesses()) {
      for (HeapObject object : access.target().objects()) {
        if (object instanceof Input input && !Heap.isValue(input.type)) {
          Set<Use> ofRoot = uses.get(input.root);
          if (!ofRoot.contains(Use.UNDER_LOCK)
              && (shared != null || access.writes() || !ofRoot.contains(Use.WRITES))
              && Locking.isHeldAt(access.at(), shared == null ? null : shared.owner())) {
            ofRoot.add(Use.UNDER_LOCK);
          }
        }
      }
    }
  }

  private static void note(Collection<HeapObject> objects, List<Set<Use>> uses, Use... what) {
    for (HeapObject object : objects) {
      // A string that is declared as one needs no more care, though a write to it would count.
      if (object instanceof Input input && !Heap.isValue(input.type)) {
        uses.get(input.root).add(Use.READS);
        Collections.addAll(uses.get(input.root), what);
      }
    }
  }

  private Activation start() {
    Activation top = activate(method, Side.ENCLAVE, null, false);
    int receivers = method.isStatic() ? 0 : 1;
    List<Generic> declared = Declaration.of(method).types();
    for (int i = 0; i < receivers + declared.size() - 1; i++) {
      boolean tracked = shared == null && i >= receivers;
      top.parameter(i).add(tracked ? input(i - receivers, declared.get(i - receivers)) : unknown);
    }
    return top;
  }

  /** Each round takes the step that loses the least precision. */
  private boolean solve() {
    while (propagate(MOST_STEPS)) {
      if (activations > MOST_FOR_NEW_OBJECTS && haveAllEscaped()) {
        return true;
      }
      if (!enter(call -> isGiven(call, Input.class::isInstance), MOST_ACTIVATIONS)
          && !enter(call -> isGiven(call, object -> object != unknown), MOST_FOR_NEW_OBJECTS)
          && !assumeUnknown()) {
        return true;
      }
    }
    return false;
  }

  /** More code could then show only that one is polled, which so much code seldom does. */
  private boolean haveAllEscaped() {
    Set<Integer> left = new HashSet<>();
    inputs.values().stream()
        .filter(input -> !Heap.isValue(input.type))
        .forEach(input -> left.add(input.root));
    inputs.values().stream()
        .filter(input -> input.hasEscaped() && !Heap.isValue(input.type))
        .forEach(input -> left.remove(input.root));
    return left.isEmpty();
  }

  private boolean enter(Predicate<Call> wanted, int most) {
    List<Pending> now = new ArrayList<>();
    pending.removeIf(one -> wanted.test(one.call()) && now.add(one));
    for (Pending one : now) {
      MethodInfo target = one.target();
      Activation callee =
          one.call()
              .at()
              .activation()
              .enclosing(above -> above.method == target && above.caller != null);
      if (callee == null && activations >= MOST_SEPARATE) {
        callee = merged.get(target);
      }
      if (callee == null && activations < most) {
        activations++;
        callee = activate(target, Side.ENCLAVE, one.call().at(), false);
        merged.put(target, callee);
      }
      if (callee == null) {
        skip(one.call());
      } else {
        bind(one.call(), callee);
      }
    }
    return !now.isEmpty();
  }

  /** For the results of calls that nothing of interest reaches, and then for empty receivers. */
  private boolean assumeUnknown() {
    boolean any = false;
    for (Pending one : pending) {
      if (followed.add(one.call())) {
        one.call().result().add(unknown);
        any = true;
      }
    }
    if (any) {
      return true;
    }
    for (Call call : calls) {
      if (call.operands().get(0).objects().isEmpty()) {
        call.operands().get(0).add(unknown);
        any = true;
      }
    }
    calls.clear();
    return any;
  }

  private static boolean isGiven(Call call, Predicate<HeapObject> test) {
    for (Pointer operand : call.operands()) {
      for (HeapObject object : operand.objects()) {
        if (test.test(object)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Unknown code may store anything in what has escaped. */
  private void expose(HeapObject object) {
    if (object.exact) {
      object.fields().values().forEach(field -> field.add(unknown));
    }
  }

  private Input input(int root, Generic declared) {
    Generic type = declared.with(Map.of()).upTo(3);
    return inputs.computeIfAbsent(root + type.signature(), key -> new Input(root, type));
  }

  /** Whether it may be an array or one of the JDK's containers, which are all generic. */
  private boolean mayContain(Type type) {
    ClassInfo declared = classOf(type);
    if (declared == null
        || Heap.isValue(type)
        || type.equals(OBJECT)
        || (declared.isPlatform() && declared.isInterface())) {
      return true;
    }
    return Stream.concat(Stream.of(declared), effects.arriving.instancesOf(declared).stream())
        .flatMap(one -> one.supertypes().stream())
        .filter(
            parent -> parent.isPlatform() && !parent.name().matches("java/lang/(Comparable|Enum)"))
        .anyMatch(parent -> !Declaration.of(parent).variables().isEmpty());
  }

  private static List<Generic> elementsOf(Generic container) {
    if (container instanceof Generic.ArrayOf array) {
      return array.component() instanceof Generic.Primitive
          ? List.of()
          : List.of(array.component());
    } else if (Heap.isValue(container.erasure())) {
      return List.of(container);
    }
    return container instanceof Generic.Named named
            && named.name().startsWith("java/")
            && !named.arguments().isEmpty()
        ? named.arguments()
        : List.of(Generic.Named.OBJECT);
  }

  @Override
  protected HeapObject allocate(Point at, Type type) {
    return new HeapObject(type, true, Side.ENCLAVE, at) {
      @Override
      protected void fill(Object key, Pointer field) {
        if (hasEscaped()) {
          field.add(unknown);
        }
      }
    };
  }

  @Override
  protected Pointer values(Point at) {
    return anything;
  }

  @Override
  protected Pointer unknown(Point at, Type type) {
    return anything;
  }

  @Override
  protected Pointer classObject(Point at, Type type) {
    return anything;
  }

  @Override
  protected Pointer holderOf(Point at, FieldInfo field) {
    return field.equals(shared) ? heap.pointer().add(input(0, Generic.Named.OBJECT)) : anything;
  }

  @Override
  protected boolean lookupsReorder() {
    return effects.premises.lookupsReorder();
  }

  @Override
  protected List<ClassInfo> classesOf(HeapObject object, ClassInfo type) {
    if (object == unknown) {
      return List.of();
    }
    ClassInfo declared = type.isPlatform() ? classOf(object.type) : type;
    return declared == null ? List.of() : effects.arriving.instancesOf(declared, type);
  }

  @Override
  protected void onCall(Call call) {
    if (call.hasReceiver()) {
      calls.add(call);
      if (Polling.blocks(call.target())) {
        blocking.add(call);
      }
    }
  }

  @Override
  protected void callOnUnknown(Call call, HeapObject receiver, ClassInfo named) {
    if (receiver != unknown) {
      List<ClassInfo> classes = classesOf(receiver, named);
      if (classes.size() > MOST_TARGETS) {
        heap.escaped().add(receiver);
      } else {
        classes.forEach(type -> dispatch(call, receiver, type));
      }
    }
    if (named.isPlatform()) {
      dispatch(call, receiver, null);
    }
    // An input may be a handle, or have had an object of this side stored in it.
    if (!named.isPlatform() || !effects.code.instancesOf(named).isEmpty() || isStub(named)) {
      call.result().add(unknown);
    }
    if (onUnknown.add(call)) {
      Pointer given = heap.pointer();
      for (int i = 1; i < call.operands().size(); i++) {
        call.operands().get(i).flowTo(given);
      }
      boolean[] done = {false};
      given.forEach(
          argument -> {
            if (argument != unknown && !done[0]) {
              done[0] = true;
              callOnAny(call, named);
            }
          });
    }
  }

  private void callOnAny(Call call, ClassInfo named) {
    List<ClassInfo> classes = effects.code.instancesOf(named);
    if (isStub(named)
        || (classes.isEmpty() && !named.isPlatform())
        || classes.stream().anyMatch(ClassInfo::isInterface)
        || classes.size() > MOST_TARGETS) {
      call.arguments().forEach(heap::escape);
    } else {
      classes.forEach(type -> dispatch(call, unknown, type));
    }
  }

  private boolean isStub(ClassInfo type) {
    return effects.premises.mayBeStub().test(type);
  }

  @Override
  protected void follow(Call call, MethodInfo target) {
    pending.add(new Pending(call, target));
  }
}
