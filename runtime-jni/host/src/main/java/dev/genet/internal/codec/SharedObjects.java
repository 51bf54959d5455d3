package dev.genet.internal.codec;

import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.ThreadSafety;
import dev.genet.internal.wire.Traits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * On the host: those objects of a request that several threads may rightly use at once. They are
 * thread-safe by their classes, or the callee uses them under a lock.
 */
public final class SharedObjects {
  private static final int OF_ARGUMENT = 1;
  private static final int OF_STATIC = 2;
  private static final int OF_LOCKED_STATIC = 4;

  /** Those that the callee may change. */
  public final List<Object> written = new ArrayList<>();

  /** Those that it reads, and expects to stay as they are. */
  public final List<Object> read = new ArrayList<>();

  public final List<Object> all = new ArrayList<>();

  final Graph graph;

  /** Those that a reply changes only if none of them has changed meanwhile. */
  final BitSet threadSafe = new BitSet(0);

  private final byte[] effects;
  private final byte[] origins;
  private final int[] holders;

  /** For each node, the nearest on its path that has a monitor, or -1. */
  private final int[] guards;

  private final @Nullable Object[] monitors;
  private final State.Reader reader;
  private final List<Polled> polled = new ArrayList<>();
  private boolean aliasesStatic;

  /** The states in which objects crossed after the request did. */
  private final Map<Object, State> agreed = Collections.synchronizedMap(new IdentityHashMap<>(2));

  private final AtomicInteger pausesBegun = new AtomicInteger();
  private final AtomicInteger pausesEnded = new AtomicInteger();

  /** Needs no message, so that another thread can look at it while the call ends. */
  private static final class Polled {
    final Object object;
    final Codec codec;
    final State sent;

    Polled(Object object, Codec codec, State sent) {
      this.object = object;
      this.codec = codec;
      this.sent = sent;
    }
  }

  /** The shared statics are the roots from {@code firstStatic} on. */
  public SharedObjects(Encoder sent, byte[] ofRoots, int firstStatic) {
    graph = graphOf(sent);
    reader = new State.Reader(graph);
    effects = NodeEffects.of(graph, ofRoots, -1);
    byte[] originOfRoots = new byte[ofRoots.length];
    for (int root = 0; root < ofRoots.length; root++) {
      int locked = (ofRoots[root] & Effect.UNDER_LOCK.bit()) != 0 ? OF_LOCKED_STATIC : 0;
      originOfRoots[root] = (byte) (root < firstStatic ? OF_ARGUMENT : OF_STATIC | locked);
    }
    origins = NodeEffects.of(graph, originOfRoots, -1);
    holders = graph.firstHolders();
    guards = new int[graph.size()];
    monitors = new Object[graph.size()];
    BitSet lockedByCaller = new BitSet(0);
    for (int node = 0; node < graph.size(); node++) {
      int above = holders[node] == Graph.CALLER ? -1 : guards[holders[node]];
      Object monitor = classify(node);
      monitors[node] = monitor;
      guards[node] = monitor != null ? node : above;
      lockedByCaller.set(
          node,
          (above >= 0 && lockedByCaller.get(above))
              || (monitor != null && Thread.holdsLock(monitor)));
    }
    listNodes(lockedByCaller);
  }

  /**
   * A quick look that spares most calls the constructor. With {@code anyMutable}, what the callee
   * does matters for objects of any class, and with {@code anyLinked} for maps that reading
   * changes.
   */
  public static boolean mayBeIn(Encoder sent, boolean anyMutable, boolean anyLinked) {
    Class<?> last = String.class;
    for (int node = 0; node < sent.objects.size(); node++) {
      Class<?> type = sent.objects.get(node).getClass();
      if (type == last || type == String.class) {
        continue;
      }
      last = type;
      boolean suspect =
          anyMutable
              || (anyLinked && LinkedHashMap.class.isAssignableFrom(type))
              || ThreadSafety.of(type) != ThreadSafety.NONE;
      Codec codec = suspect ? sent.types().copyingCodecOf(type) : null;
      if (type == Object.class || (codec != null && codec.isMutable())) {
        return true;
      }
    }
    return false;
  }

  /** The objects that an encoding had met when it failed. */
  public static List<Object> metIn(Workspace workspace) {
    List<Object> met = new ArrayList<>();
    for (int node = 0; node < workspace.objects.size(); node++) {
      if (!Snapshot.isAtom(workspace.objects.get(node).getClass())) {
        met.add(workspace.objects.get(node));
      }
    }
    return met;
  }

  static Graph graphOf(Encoder sent) {
    Graph graph = Graph.unchecked(sent.types(), sent.handles(), sent.out, sent.start);
    sent.objects.copyTo(graph.objects);
    return graph;
  }

  /** Whether an argument and a shared static lead to one object. */
  public boolean aliasesStatic() {
    return aliasesStatic;
  }

  public boolean isPolled() {
    return !polled.isEmpty();
  }

  public boolean isPolled(Object object) {
    for (Polled one : polled) {
      if (one.object == object) {
        return true;
      }
    }
    return false;
  }

  /** The monitors of the thread-safe ones, the outer first. */
  public List<Object> monitors() {
    return monitorsOf(threadSafe);
  }

  /**
   * Whether the request shows a state that the objects really had. It reads them a second time,
   * each under its monitor.
   */
  public boolean isConsistent() {
    int first = threadSafe.nextSetBit(0);
    if (first < 0 || (threadSafe.nextSetBit(first + 1) < 0 && isReadAtomically(first))) {
      return true;
    }
    for (int node = first; node >= 0; node = threadSafe.nextSetBit(node + 1)) {
      Object monitor = monitorOf(node);
      synchronized (monitor != null ? monitor : this) {
        if (!isAsSent(node)) {
          return false;
        }
      }
    }
    return true;
  }

  /** One that the callee polls and the host has changed. Any thread may ask. */
  public @Nullable Object changedWhilePolled() {
    int pauses = pausesEnded.get();
    State.Reader own = new State.Reader(graph);
    for (Polled one : polled) {
      State sent = agreed.getOrDefault(one.object, one.sent);
      if (differs(one.codec, one.object, sent, own.read(one.object, one.codec))) {
        return pausesBegun.get() == pauses ? one.object : null;
      }
    }
    return null;
  }

  /** One below a shared static that the host has changed. */
  public @Nullable Object changedBelowStatic() {
    for (int node = 0; node < graph.size(); node++) {
      if ((origins[node] & OF_STATIC) != 0 && isMutable(node) && !isAsSent(node)) {
        return objectAt(node);
      }
    }
    return null;
  }

  public Remedy remedyFor(Object object, Remedy.Roots roots) {
    int node = 0;
    while (graph.objects[node] != object) {
      node++;
    }
    return new Remedy(graph, node, roots);
  }

  void pausePolling(boolean paused) {
    (paused ? pausesBegun : pausesEnded).incrementAndGet();
  }

  void agree(Object object, State state) {
    agreed.put(object, state);
  }

  /** A write may depend on what was there, even one that then changed nothing. */
  boolean isUsed(int node) {
    return effects[node] != 0;
  }

  private boolean has(int node, Effect effect) {
    return (effects[node] & effect.bit()) != 0;
  }

  boolean isAsSent(int node) {
    Codec codec = graph.codec(node);
    Object object = objectAt(node);
    State later = agreed.get(object);
    if (later != null) {
      return !differs(codec, object, later, reader.read(object, codec));
    }
    return codec instanceof PrimitiveArrayCodec
        ? ((PrimitiveArrayCodec) codec).isSurelyUnchanged(object, graph.node(node))
        : !differs(codec, object, State.of(graph.node(node)), reader.read(object, codec));
  }

  @Nullable Object monitorOf(int node) {
    return guards[node] < 0 ? null : monitors[guards[node]];
  }

  /** All on the paths to these nodes, the outer first. */
  List<Object> monitorsOf(BitSet nodes) {
    BitSet found = new BitSet(0);
    for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
      for (int guard = guards[node]; guard >= 0 && !found.get(guard); ) {
        found.set(guard);
        guard = holders[guard] == Graph.CALLER ? -1 : guards[holders[guard]];
      }
    }
    List<Object> chosen = new ArrayList<>();
    for (int guard = found.nextSetBit(0); guard >= 0; guard = found.nextSetBit(guard + 1)) {
      chosen.add(Objects.requireNonNull(monitors[guard]));
    }
    return chosen;
  }

  /**
   * Returns the monitor that guards a node and its parts, if it has one. A monitor that the callee
   * would not take is left alone, since its owner may be waiting for this call.
   */
  private @Nullable Object classify(int node) {
    Object object = objectAt(node);
    boolean locked = has(node, Effect.LOCKS);
    boolean lockedRoot = locked && holders[node] == Graph.CALLER;
    aliasesStatic |=
        (origins[node] & (OF_ARGUMENT | OF_STATIC)) == (OF_ARGUMENT | OF_STATIC)
            && !Snapshot.isAtom(object.getClass())
            && !graph.types.isHandle(graph.typeNumber(node));
    if (!isMutable(node)) {
      return lockedRoot && (graph.edgeCount(node) > 0 || object.getClass() == Object.class)
          ? object
          : null;
    }
    ThreadSafety safety = ThreadSafety.of(object.getClass());
    Object lock = lockOf(node);
    threadSafe.set(
        node,
        safety != ThreadSafety.NONE
            || lock != null
            || locked
            || (origins[node] & OF_LOCKED_STATIC) != 0);
    if (safety == ThreadSafety.SYNCHRONIZED_BY_JDK || (locked && safety.usesMonitor())) {
      return object;
    }
    return locked && lock != null ? lock : lockedRoot ? object : null;
  }

  /** A plain {@code Object} in a field is good for little but locking. */
  private @Nullable Object lockOf(int node) {
    boolean hasFields = graph.codec(node) instanceof ObjectCodec;
    for (int i = 0; hasFields && i < graph.edgeCount(node); i++) {
      int part = graph.edge(node, i);
      if (part >= 0 && objectAt(part).getClass() == Object.class) {
        return objectAt(part);
      }
    }
    return null;
  }

  /** A caller that holds a monitor has its turn already: the others cannot copy in or out. */
  private void listNodes(BitSet lockedByCaller) {
    boolean pollsThreadSafe = false;
    for (int node = threadSafe.nextSetBit(0); node >= 0; node = threadSafe.nextSetBit(node + 1)) {
      pollsThreadSafe |= has(node, Effect.POLLS);
    }
    for (int node = 0; node < graph.size(); node++) {
      if (effects[node] == 0 || !isMutable(node) || lockedByCaller.get(node)) {
        continue;
      }
      Object object = objectAt(node);
      boolean polls = has(node, Effect.POLLS) && (threadSafe.get(node) || !pollsThreadSafe);
      if (polls) {
        polled.add(new Polled(object, graph.codec(node), State.of(graph.node(node))));
      }
      if (threadSafe.get(node) || has(node, Effect.UNDER_LOCK)) {
        all.add(object);
        if (NodeEffects.mayWrite(graph, effects, node)) {
          written.add(object);
        } else if (!polls) {
          read.add(object);
        }
      }
    }
  }

  private boolean isReadAtomically(int node) {
    return !(graph.codec(node) instanceof ObjectCodec)
        && ThreadSafety.of(objectAt(node).getClass()) != ThreadSafety.NONE;
  }

  private boolean isMutable(int node) {
    int type = graph.typeNumber(node);
    return type != Types.UNLISTED
        && graph.codec(node).isMutable()
        && !graph.types.traitsOf(type).has(Traits.IMMUTABLE);
  }

  private boolean differs(Codec codec, Object object, State sent, @Nullable State live) {
    return live == null || !Differences.between(graph.types, codec, object, sent, live).isEmpty();
  }

  private Object objectAt(int node) {
    return Objects.requireNonNull(graph.objects[node]);
  }
}
