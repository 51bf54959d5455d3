package dev.genet.internal.partitioner.reach;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Maps;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.FieldInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.code.Program;
import dev.genet.internal.model.plan.Cause;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Rapid type analysis, run to a fixed point. Platform classes are opaque: they are assumed to call
 * any method of their own types on any instance. It records every edge that keeps an item, and
 * answers no question about which came first.
 */
public final class Solver {
  public final Program program;

  private final Map<Item, Reasons> kept = new LinkedHashMap<>();
  private final Set<MethodInfo> reached = new LinkedHashSet<>();
  private final Set<ClassInfo> instantiated = new LinkedHashSet<>();
  private final Set<ClassInfo> platformClasses = new LinkedHashSet<>();
  private final Set<Item> unseen = new LinkedHashSet<>();
  private final Set<MethodInfo> calledFromOutside = new HashSet<>();
  private final Set<Slice.PlatformUse> platformUses = new LinkedHashSet<>();
  private final SortedMap<String, Reasons> resources = new TreeMap<>();
  private final SortedMap<String, SortedSet<String>> missing = new TreeMap<>();

  private Map<Item, Reason> pinned = Map.of();
  private int settledAt = -1;
  private Predicate<MethodInfo> isExcluded = method -> false;

  private final Predicate<ClassInfo> runsElsewhere;
  private final List<Plugin> plugins = new ArrayList<>();
  private final Queue<Runnable> work = new ArrayDeque<>();
  private final Map<String, List<String>> classesInDescriptor = new HashMap<>();
  private final Set<ClassInfo> initialized = new HashSet<>();
  private final Set<Item> exposed = new HashSet<>();
  private final Set<ClassInfo> withInstances = new HashSet<>();
  private final Map<ClassInfo, List<ClassInfo>> instancesOf = new HashMap<>();
  private final Map<ClassInfo, Set<MethodInfo>> virtualCalls = new HashMap<>();

  /** {@code runsElsewhere} says which classes are only proxies on this side. */
  public Solver(Program program, Predicate<ClassInfo> runsElsewhere) {
    this.program = program;
    this.runsElsewhere = runsElsewhere;
  }

  public void add(Plugin plugin) {
    plugins.add(plugin);
    settledAt = -1;
  }

  /** From now on, such methods are at most declared. */
  public void exclude(Predicate<MethodInfo> methods) {
    isExcluded = methods;
  }

  /** Grows whenever anything is found. */
  public int progress() {
    return kept.size() + reached.size() + instantiated.size();
  }

  public void solve() {
    do {
      while (!work.isEmpty()) {
        work.remove().run();
      }
      plugins.forEach(Plugin::onQuiet);
      if (work.isEmpty() && settledAt != progress() + resources.size()) {
        settledAt = progress() + resources.size();
        plugins.forEach(Plugin::onSettled);
      }
    } while (!work.isEmpty());
  }

  /**
   * Keeps the class that a name or an array's descriptor stands for, and returns it if it exists.
   */
  public @Nullable ClassInfo mention(String internalName, Reason reason) {
    if (internalName.startsWith("[")) {
      mentionAllIn(internalName, reason);
      return null;
    }
    ClassInfo type = program.find(internalName);
    if (type != null) {
      keep(type, reason);
    } else if (reason.by() != null) {
      missing
          .computeIfAbsent(internalName.replace('/', '.'), key -> new TreeSet<>())
          .add(reason.by().toString());
    }
    return type;
  }

  public void mention(Type type, Reason reason) {
    mentionAllIn(type.getDescriptor(), reason);
  }

  /** Keeps the classes in the descriptor of a field or method. */
  public void mentionAllIn(String descriptor, Reason reason) {
    for (String name : classesInDescriptor.computeIfAbsent(descriptor, Solver::classesIn)) {
      mention(name, reason);
    }
  }

  private static List<String> classesIn(String descriptor) {
    List<String> names = new ArrayList<>();
    for (int start = descriptor.indexOf('L'); start >= 0; ) {
      int end = descriptor.indexOf(';', start);
      names.add(descriptor.substring(start + 1, end));
      start = descriptor.indexOf('L', end);
    }
    return names;
  }

  /** Keeps a declaration. A method that is kept and never {@link #reach}ed loses its code. */
  public void keep(Item item, Reason reason) {
    declare(item, reason);
    if (item instanceof FieldInfo) {
      expose(item);
    }
  }

  private void declare(Item item, Reason reason) {
    if (item.owner().isPlatform()) {
      platformClasses.add(item.owner());
      if (reason.cause().isUnseen()
          || reason.cause() == Cause.DYNAMIC_PROXY
          || reason.cause() == Cause.ENTRY_CLASS) {
        platformUses.add(new Slice.PlatformUse(item, reason));
      }
      return;
    }
    if (reason.cause().isUnseen()) {
      unseen.add(item);
    }
    if (item instanceof MethodInfo method && hidesCaller(reason.cause())) {
      calledFromOutside.add(method);
    }
    Reasons known = kept.get(item);
    // An item is no cause of itself.
    Reasons all = known != null && reason.by() == item ? known : Reasons.with(known, reason);
    if (all != known) {
      kept.put(item, all);
    }
    if (known == null) {

      keep(item.owner(), new Reason(Cause.DECLARES_MEMBER, item));
      announce(plugin -> plugin.onKept(item));
    }
  }

  public void reach(MethodInfo method, Reason reason) {
    reachFollowed(method, reason);
    expose(method);
  }

  /** For a plug-in that follows what flows through this use, as for the next two. */
  public void reachFollowed(MethodInfo method, Reason reason) {
    declare(method, reason);
    run(method);
  }

  public void accessFollowed(FieldInfo field, Reason reason) {
    declare(field, reason);
    if (field.isStatic()) {
      initialize(field.owner(), field);
    }
  }

  public void instantiateFollowed(ClassInfo type, Reason reason) {
    keep(type, reason);
    if (type.isPlatform() || runsElsewhere.test(type) || !instantiated.add(type)) {
      return;
    }
    for (ClassInfo parent : type.supertypes()) {
      if (type.isInterface()) {
        initialize(parent, type);
      }
      if (!parent.isPlatform()) {
        withInstances.add(parent);
      }
    }
    initialize(type, type);
    announce(plugin -> plugin.onInstantiated(type));
  }

  /** Returns whether that is news. */
  private boolean expose(Item item) {
    boolean isNew = !item.owner().isPlatform() && exposed.add(item);
    if (isNew) {
      announce(plugin -> plugin.onExposed(item));
    }
    return isNew;
  }

  private void run(MethodInfo method) {
    ClassInfo owner = method.owner();
    if (owner.isPlatform() || runsElsewhere.test(owner) || reached.contains(method)) {
      return;
    }
    boolean runs = !isExcluded.test(method) && reached.add(method);
    if (method.isStatic()) {
      initialize(owner, method);
    }
    if (runs) {
      announce(plugin -> plugin.onReached(method));
    }
  }

  public void access(FieldInfo field, Reason reason) {
    accessFollowed(field, reason);
    expose(field);
  }

  public void initialize(ClassInfo type, Item trigger) {
    if (type.isPlatform()) {
      return;
    }
    boolean first = initialized.add(type);
    MethodInfo initializer = type.initializer();
    if (initializer != null && initializer != trigger) {
      reach(initializer, new Reason(Cause.INITIALIZED, trigger));
    }
    if (!first) {
      return;
    }
    for (ClassInfo parent : type.isInterface() ? Set.<ClassInfo>of() : type.supertypes()) {
      if (!parent.isInterface()
          || parent.methods().stream().anyMatch(m -> !m.isAbstract() && !m.isStatic())) {
        initialize(parent, type);
      }
    }
  }

  /** An interface counts as instantiated when a lambda or a dynamic proxy implements it. */
  public void instantiate(ClassInfo type, Reason reason) {
    instantiateFollowed(type, reason);
    if (!instantiated.contains(type) || !expose(type)) {
      return;
    }
    for (ClassInfo parent : type.supertypes()) {
      if (parent.isPlatform()) {
        for (MethodInfo method : parent.methods()) {
          if (method.isVirtual()) {
            dispatch(type, method, new Reason(Cause.CALLABLE_BY_JDK, type));
          }
        }
      } else {
        instancesOf.computeIfAbsent(parent, key -> new ArrayList<>()).add(type);
        for (MethodInfo called : virtualCalls.getOrDefault(parent, Set.of())) {
          dispatch(type, called, new Reason(Cause.OVERRIDES_CALLED_METHOD, called));
        }
      }
    }
  }

  /** Calls a resolved method as {@code invokevirtual} would on a receiver of the given type. */
  public void call(ClassInfo receiver, MethodInfo resolved, Reason reason) {
    if (resolved.isConstructor() && !receiver.isAbstract()) {
      instantiate(receiver, reason);
    }
    if (!resolved.isVirtual()) {
      reach(resolved, reason);
      return;
    }
    keep(resolved, reason);
    if (!resolved.owner().isPlatform()
        && virtualCalls.computeIfAbsent(receiver, key -> new LinkedHashSet<>()).add(resolved)) {
      announce(plugin -> plugin.onCalled(receiver, resolved));
      for (ClassInfo type : instancesOf(receiver)) {
        dispatch(type, resolved, new Reason(Cause.OVERRIDES_CALLED_METHOD, resolved));
      }
    }
  }

  /** Keeps an item as reflection could use it. For a class that means all that it declares. */
  public void use(Item item, Reason reason) {
    if (item instanceof MethodInfo method) {
      call(method.owner(), method, reason);
    } else if (item instanceof FieldInfo field) {
      access(field, reason);
    } else {
      ClassInfo type = item.owner();
      keep(type, reason);
      if (!type.isPlatform()) {
        type.methods().forEach(method -> use(method, reason));
        type.fields().forEach(field -> use(field, reason));
      }
    }
  }

  public void keepResource(String path, Reason reason) {
    if (program.classPath().resources().containsKey(path)
        && resources.put(path, Reasons.with(resources.get(path), reason)) == null) {
      goOn();
    }
  }

  /** Has the plug-ins hear of quiet once more. */
  public void goOn() {
    later(() -> {});
  }

  /** Runs a plug-in's own step before the next quiet. */
  public void later(Runnable step) {
    work.add(step);
  }

  /** See {@link Plugin#onExposed}. */
  public boolean isExposed(Item item) {
    return exposed.contains(item);
  }

  public boolean hasInstances(ClassInfo type) {
    return withInstances.contains(type);
  }

  /** The exposed subtypes with instances so far of a class of the class path. */
  public List<ClassInfo> instancesOf(ClassInfo type) {
    return List.copyOf(instancesOf.getOrDefault(type, List.of()));
  }

  /** The paths of those that are kept so far. A view. */
  public Set<String> resources() {
    return Collections.unmodifiableSet(resources.keySet());
  }

  /** The classes, methods and fields that are kept so far, in the order found. A view. */
  public Set<Item> kept() {
    return Collections.unmodifiableSet(kept.keySet());
  }

  /** The methods whose code can run. A view. */
  public Set<MethodInfo> reached() {
    return Collections.unmodifiableSet(reached);
  }

  /** A view. */
  public Set<ClassInfo> instantiated() {
    return Collections.unmodifiableSet(instantiated);
  }

  /** The JDK's and Genet's classes that are named. A view. */
  public Set<ClassInfo> platformClasses() {
    return Collections.unmodifiableSet(platformClasses);
  }

  /** By the type of the receiver. A view. */
  public Map<ClassInfo, Set<MethodInfo>> virtualCalls() {
    return Collections.unmodifiableMap(virtualCalls);
  }

  /** All that keep it so far, or none. */
  public List<Reason> reasonsFor(Item item) {
    Reasons reasons = kept.get(item);
    return reasons == null ? List.of() : reasons.all();
  }

  /** All that keep a resource so far, or none. */
  public List<Reason> reasonsForResource(String path) {
    Reasons reasons = resources.get(path);
    return reasons == null ? List.of() : reasons.all();
  }

  /** Whether any of the edges that keep it so far has this cause. */
  public boolean isKeptAs(Item item, Cause cause) {
    Reasons reasons = kept.get(item);
    return reasons != null && reasons.include(cause);
  }

  /** What is used by a way that hides where its arguments come from and where its results go. */
  Set<Item> unseen() {
    return Collections.unmodifiableSet(unseen);
  }

  /** The methods that may also be called by something other than an instruction. A view. */
  Set<MethodInfo> calledFromOutside() {
    return Collections.unmodifiableSet(calledFromOutside);
  }

  /** Solves, and freezes what is known then. */
  public Solution result() {
    solve();
    return new Solution(kept, pinned, reached, instantiated);
  }

  /** Solves. What is kept by then is explained by the roots so far, whatever roots follow. */
  public void pinReasons() {
    pinned = result().explain();
  }

  /** Solves, and freezes it with what only the plug-ins know. */
  Slice slice(
      LookupPlugin lookups, ReflectiveLookups reflection, SerializationPlugin serialization) {
    return new Slice(
        result(),
        ImmutableSet.copyOf(platformClasses),
        ImmutableSet.copyOf(platformUses),
        ImmutableSortedMap.copyOfSorted(Maps.transformValues(resources, Reasons::all)),
        ImmutableSortedMap.copyOfSorted(Maps.transformValues(missing, List::copyOf)),
        lookups.unresolved(),
        serialization.isUsed(),
        reflection.methodsOfAnyClass());
  }

  private static boolean hidesCaller(Cause cause) {
    return cause != Cause.CALLED && cause != Cause.OVERRIDES_CALLED_METHOD && !cause.onlyNames();
  }

  private void dispatch(ClassInfo type, MethodInfo called, Reason reason) {
    for (MethodInfo target : type.select(called.signature(), called.isPackagePrivate())) {
      if (target == called) {
        // The calls are its edges.
        run(target);
        expose(target);
      } else if (!target.owner().isPlatform()) {
        reach(target, reason);
      }
    }
  }

  private void announce(Consumer<Plugin> event) {
    work.add(() -> plugins.forEach(event));
  }
}
