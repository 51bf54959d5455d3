package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.config.Configuration;
import dev.genet.internal.model.plan.InputProfiles;
import dev.genet.internal.model.plan.Operation;
import dev.genet.internal.partitioner.reach.Partition;
import dev.genet.internal.partitioner.reach.Slice;
import dev.genet.internal.typecheck.Crossability;
import dev.genet.internal.typecheck.heap.Activation;
import dev.genet.internal.typecheck.heap.Call;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapAnalysis;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import dev.genet.internal.typecheck.heap.SideCode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * Follows objects through both sides of the partitioned program: through all of the application's
 * code, and a few calls deep into its libraries.
 */
final class ProgramAnalysis extends HeapAnalysis {
  private static final int MOST_ACTIVATIONS = 12_000;
  private static final int MOST_IN_LIBRARIES = 600;
  private static final int DEEPEST_IN_LIBRARIES = 4;
  private static final int MOST_TARGETS = 8;
  private static final long MOST_STEPS = 2_000_000;

  /** Two operands of {@code ==}, or else what the JDK looks for and where it does. */
  record Comparison(Point at, Pointer left, Pointer right, boolean byEquals) {}

  private record Pending(Call call, MethodInfo target) {}

  final Configuration configuration;
  final Crossability crossability;
  final Partition partition;
  final Copies copies;
  final List<Activation> activations = new ArrayList<>();

  /** Where the program starts. */
  final List<Activation> mains = new ArrayList<>();

  /** What a framework, or code that the build does not have, may call at any time. */
  final List<Activation> anytime = new ArrayList<>();

  final List<Comparison> comparisons = new ArrayList<>();
  final Map<ClassInfo, List<HeapObject>> instances = new LinkedHashMap<>();

  private final Map<Side, SideCode> code = new EnumMap<>(Side.class);
  private final Map<Side, HeapObject> statics = new EnumMap<>(Side.class);
  private final Map<MethodInfo, BoundaryMethod> entryMethods = new HashMap<>();
  private final Set<String> comparedLiterals;
  private final Map<List<Object>, HeapObject> named = new HashMap<>();
  private final Set<List<Object>> initialized = new HashSet<>();
  private final Queue<Runnable> initializers = new ArrayDeque<>();
  private final Map<Activation, Pending> crossings = new LinkedHashMap<>();
  private final Map<Point, Activation> callsOfStubs = new HashMap<>();

  /** By how many frames of libraries they would be deep. */
  private final List<Queue<Pending>> pending = new ArrayList<>();

  private final Pointer nothing = heap.pointer();
  private int inLibraries;

  ProgramAnalysis(
      Program program,
      Configuration configuration,
      Crossability crossability,
      Partition partition) {
    super(program);
    this.configuration = configuration;
    this.crossability = crossability;
    this.partition = partition;
    copies = new Copies(this);
    for (Side side : Side.values()) {
      Slice slice = side == Side.HOST ? partition.host() : partition.enclave();
      code.put(side, new SideCode(slice.reached(), slice.instantiated()));
      statics.put(side, new Statics(side));
    }
    partition.entryMethods().forEach(one -> entryMethods.putIfAbsent(one.method(), one));
    comparedLiterals = IdentityCheck.comparedLiterals(program, configuration, partition);
    for (int depth = 0; depth <= DEEPEST_IN_LIBRARIES; depth++) {
      pending.add(new ArrayDeque<>());
    }
  }

  /** One side's static fields. Only the application's initializers are analysed. */
  private final class Statics extends HeapObject {
    Statics(Side side) {
      super(OBJECT, false, side, null);
    }

    @Override
    protected void fill(Object key, Pointer into) {
      if (key instanceof FieldInfo field
          && !Heap.isValue(field.type())
          && !configuration.isApplication(field.owner())) {
        into.add(new Unknown(ProgramAnalysis.this, field.type(), side, null, field));
      }
    }
  }

  void run() {
    new Roots(this).addAll();
    // A call in a loop runs a second time, so that it can meet what it kept the first time.
    Set<Activation> keeping = new HashSet<>();
    for (HeapObject object : lastingInEnclave()) {
      if (object instanceof Copy copy && copy.inbound) {
        keeping.add(copy.call);
      }
    }
    for (Map.Entry<Activation, Pending> crossing : List.copyOf(crossings.entrySet())) {
      Call call = crossing.getValue().call();
      if (keeping.contains(crossing.getKey()) && Order.isInLoop(call.at())) {
        Activation again =
            activate(
                crossing.getValue().target(), crossing.getKey().side, call.at(), call.spawns());
        again.addCaller(call.at());
        send(call.operands(), again);
      }
    }
    solve();
  }

  void solve() {
    while (propagate(MOST_STEPS)) {
      int depth = 0;
      while (depth < pending.size() && pending.get(depth).isEmpty()) {
        depth++;
      }
      if (!initializers.isEmpty()) {
        initializers.remove().run();
      } else if (depth == pending.size()) {
        return;
      } else {
        Queue<Pending> calls = pending.get(depth);
        for (int left = calls.size(); left > 0; left--) {
          enter(calls.remove(), depth);
        }
      }
    }
  }

  private void enter(Pending one, int depth) {
    Call call = one.call();
    MethodInfo target = one.target();
    Activation caller = call.at().activation();
    Side side = configuration.isEntryOrSubclass(target.owner()) ? Side.ENCLAVE : call.side();
    Activation callee =
        caller.enclosing(
            above ->
                above.method.isInitializer() || (above.method == target && above.side == side));
    if (callee == null || callee.method != target) {
      if (activations.size() >= MOST_ACTIVATIONS
          || (depth > 0 && inLibraries++ >= MOST_IN_LIBRARIES)) {
        skip(call);
        return;
      }
      callee = activate(target, side, call.at(), call.spawns());
    }
    if (side == caller.side) {
      bind(call, callee);
    } else {
      crossings.putIfAbsent(callee, one);
      callee.addCaller(call.at());
      send(call.operands(), callee);
      receive(callee, call.result());
    }
  }

  Activation root(MethodInfo method, Side side) {
    Activation root = activate(method, side, null, false);
    initialize(method.owner(), side, root.start());
    return root;
  }

  void send(List<Pointer> operands, Activation callee) {
    BoundaryMethod entryMethod = callee.side == Side.ENCLAVE ? entryMethodOf(callee) : null;
    List<InputProfiles.Root> roots =
        entryMethod == null
            ? List.of()
            : partition.profiles().roots().getOrDefault(Operation.of(entryMethod), List.of());
    Type[] declared = Type.getArgumentTypes(callee.method.descriptor());
    int receivers = operands.size() - declared.length;
    if (receivers > 0) {
      operands.get(0).flowTo(callee.parameter(0));
    }
    for (int i = 0; i < declared.length; i++) {
      int root = callee.method.isConstructor() ? i : i + receivers;
      String name = root < roots.size() ? roots.get(root).name() : "arg" + i;
      copies.send(
          operands.get(i + receivers),
          callee,
          true,
          new Copies.Place(name, declared[i], null),
          callee.parameter(i + receivers));
    }
  }

  void receive(Activation callee, Pointer into) {
    Type declared = Type.getReturnType(callee.method.descriptor());
    copies.send(callee.result, callee, false, new Copies.Place("result", declared, null), into);
  }

  void initialize(ClassInfo type, Side user, Point trigger) {
    for (ClassInfo owner :
        configuration.isApplication(type) ? type.lineage() : List.<ClassInfo>of()) {
      Side side = configuration.isEntryOrSubclass(owner) ? Side.ENCLAVE : user;
      MethodInfo initializer = owner.initializer();
      if (initializer != null
          && configuration.isApplication(owner)
          && initialized.add(List.of(owner, side))) {
        initializers.add(() -> activate(initializer, side, trigger, false).addCaller(trigger));
      }
    }
  }

  /** The entry method, callback, initializer or root in which an activation runs. */
  static Activation taskOf(Activation activation) {
    return Objects.requireNonNull(
        activation.enclosing(
            one ->
                one.caller == null
                    || one.caller.activation().side != one.side
                    || one.method.isInitializer()));
  }

  /** The innermost entry method that an activation runs for. */
  @Nullable BoundaryMethod entryMethodOf(Activation activation) {
    Activation call =
        activation.enclosing(
            one -> one.side == Side.ENCLAVE && !one.method.isInitializer() && taskOf(one) == one);
    if (call == null) {
      return null;
    }
    return entryMethods.computeIfAbsent(
        call.method,
        method ->
            configuration.entryClasses().stream()
                .filter(method.owner().supertypes()::contains)
                .map(entry -> new BoundaryMethod(entry, method))
                .findFirst()
                .orElse(null));
  }

  /** What the enclave may still have when no call is running. */
  Set<HeapObject> lastingInEnclave() {
    List<HeapObject> roots = new ArrayList<>(List.of(staticsOf(Side.ENCLAVE)));
    instances.forEach(
        (type, objects) ->
            roots.addAll(configuration.isEntryOrSubclass(type) ? objects : List.of()));
    return Heap.reachableFrom(roots);
  }

  HeapObject staticsOf(Side side) {
    return Objects.requireNonNull(statics.get(side));
  }

  Pointer valueOf(FieldInfo field, Side side) {
    return heap.field(staticsOf(side), field);
  }

  @Nullable FieldInfo staticHolding(HeapObject object) {
    for (Map.Entry<Object, Pointer> held : staticsOf(object.side).fields().entrySet()) {
      if (held.getValue().contains(object)
          && held.getKey() instanceof FieldInfo field
          && configuration.isApplication(field.owner())) {
        return field;
      }
    }
    return null;
  }

  boolean equalsOnlyItself(HeapObject object) {
    ClassInfo type =
        object.exact && object.type.equals(OBJECT) ? classOf(OBJECT) : programClassOf(object);
    MethodInfo equals = type == null ? null : type.resolveMethod("equals(Ljava/lang/Object;)Z");
    return equals != null && equals.owner().node().superName == null;
  }

  SideCode codeOf(Side side) {
    return Objects.requireNonNull(code.get(side));
  }

  boolean runsOnBothSides(MethodInfo method) {
    return partition.host().reached().contains(method)
        && partition.enclave().reached().contains(method);
  }

  boolean mayCross(ClassInfo type) {
    return crossability.canHoldValue(type, List.of());
  }

  /** The one instance that stands for those which a framework makes. */
  HeapObject madeElsewhere(ClassInfo type, Side side) {
    return named.computeIfAbsent(
        List.of(type, side),
        key -> {
          Unknown parts = new Unknown(this, OBJECT, side, null, type);
          HeapObject object =
              new HeapObject(Type.getObjectType(type.name()), true, side, null) {
                @Override
                protected void fill(Object field, Pointer into) {
                  parts.fill(field, into);
                }
              };
          instances.computeIfAbsent(type, any -> new ArrayList<>()).add(object);
          return object;
        });
  }

  @Nullable HeapObject entryObjectOf(Type declared) {
    ClassInfo type = classOf(declared);
    return type != null && configuration.isEntry(type) ? madeElsewhere(type, Side.ENCLAVE) : null;
  }

  @Override
  protected HeapObject allocate(Point at, Type type) {
    ClassInfo made = classOf(type);
    boolean isEntry = made != null && configuration.isEntryOrSubclass(made);
    HeapObject object =
        new HeapObject(type, true, isEntry ? Side.ENCLAVE : at.activation().side, at);
    if (made != null && !made.isPlatform() && object.lambda() == null) {
      instances.computeIfAbsent(made, key -> new ArrayList<>()).add(object);
    }
    return object;
  }

  @Override
  protected boolean follows(Type type) {
    return !Heap.isValue(type)
        || (!comparedLiterals.isEmpty() && type.equals(IdentityCheck.STRING));
  }

  @Override
  protected Pointer values(Point at) {
    if (at.instruction() instanceof LdcInsnNode load
        && load.cst instanceof String text
        && comparedLiterals.contains(text)) {
      Side side = at.activation().side;
      return heap.pointer()
          .add(
              named.computeIfAbsent(
                  List.of(text, side),
                  key -> new HeapObject(IdentityCheck.STRING, true, side, at)));
    }
    return nothing;
  }

  @Override
  protected Pointer unknown(Point at, Type type) {
    if (Heap.isValue(type)) {
      return nothing;
    }
    HeapObject entry = entryObjectOf(type);
    return heap.pointer()
        .add(
            entry != null
                ? entry
                : named.computeIfAbsent(
                    List.of(at, type),
                    key -> new Unknown(this, type, at.activation().side, at, at.instruction())));
  }

  @Override
  protected Pointer classObject(Point at, Type type) {
    return heap.pointer()
        .add(
            named.computeIfAbsent(
                List.of(type),
                key -> new HeapObject(Type.getType(Class.class), true, Side.HOST, null)));
  }

  @Override
  protected Pointer holderOf(Point at, FieldInfo field) {
    Side side = at.activation().side;
    HeapObject holder = staticsOf(side);
    if (side == Side.ENCLAVE && configuration.boundary().sharedStatics().contains(field)) {
      Activation task = taskOf(at.activation());
      if (!task.method.isInitializer()) {
        initialize(field.owner(), Side.HOST, task.start());
        holder =
            copies.copyOf(staticsOf(Side.HOST), task, true, new Copies.Place("", OBJECT, null));
      }
    }
    return heap.pointer().add(holder);
  }

  @Override
  protected List<ClassInfo> classesOf(HeapObject object, ClassInfo type) {
    ClassInfo declared = classOf(object.type);
    ClassInfo known = type.isPlatform() ? declared : type;
    if (known == null || known.isPlatform()) {
      return List.of();
    }
    List<ClassInfo> classes =
        codeOf(object.side).instancesOf(known).stream()
            .filter(one -> !one.isInterface() && one.supertypes().contains(type))
            .toList();
    return classes.size() > MOST_TARGETS ? List.of() : classes;
  }

  @Override
  protected void callOnUnknown(Call call, HeapObject receiver, ClassInfo type) {
    List<ClassInfo> classes = classesOf(receiver, type);
    classes.forEach(one -> dispatch(call, receiver, one));
    for (ClassInfo entry :
        type.isPlatform() ? List.<ClassInfo>of() : configuration.entryClasses()) {
      if (entry.supertypes().contains(type)) {
        dispatch(call, madeElsewhere(entry, Side.ENCLAVE), entry);
      }
    }
    if (classes.isEmpty()
        && (type.isPlatform() || type.isAbstract() || !configuration.isApplication(type))) {
      dispatch(call, receiver, null);
    }
  }

  @Override
  protected void follow(Call call, MethodInfo target) {
    int depth = 0;
    if (!configuration.isApplication(target.owner())) {
      Activation caller = call.at().activation();
      Activation own = caller.enclosing(above -> configuration.isApplication(above.method.owner()));
      depth = 1 + caller.depth - (own == null ? 0 : own.depth);
    }
    if (depth > DEEPEST_IN_LIBRARIES) {
      skip(call);
    } else {
      pending.get(depth).add(new Pending(call, target));
    }
  }

  @Override
  protected void skip(Call call) {
    super.skip(call);
    guess(call);
  }

  @Override
  protected void onActivation(Activation activation) {
    activations.add(activation);
  }

  @Override
  protected void onUse(Point at, ClassInfo type) {
    initialize(type, at.activation().side, at);
  }

  @Override
  protected Pointer takeFrom(Call call, Pointer containers) {
    return copies.takeFrom(call, containers);
  }

  @Override
  protected void putInto(Call call, Pointer containers, Pointer values) {
    copies.putInto(call, containers, values);
  }

  /** Null unless the enclave makes this call of the JDK on an object that stays on the host. */
  @Nullable Activation callOfStub(Call call, HeapObject receiver) {
    if (receiver.side != Side.HOST || call.at().activation().side != Side.ENCLAVE) {
      return null;
    }
    MethodInfo method = program.methodOf(call.target());
    return method == null
        ? null
        : callsOfStubs.computeIfAbsent(call.at(), at -> standIn(method, Side.HOST, at));
  }

  @Override
  protected void onWrapping(Pointer objects, Type wrapper) {
    objects.forEach(object -> copies.wrappers.put(object, wrapper));
  }

  @Override
  protected void onComparison(Point at, Pointer left, Pointer right, boolean byEquals) {
    MethodInfo method = at.activation().method;
    // In equals, == is only a shortcut.
    if (configuration.isApplication(method.owner())
        && (byEquals || !method.name().equals("equals"))) {
      comparisons.add(new Comparison(at, left, right, byEquals));
    }
  }
}
