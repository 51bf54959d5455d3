package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.ThreadSafety;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * On the host: writes the changes of a reply into the caller's objects, all of them or none. The
 * steps are {@link #check}, {@link #build} and {@link #publish}, and each throws a {@link Refusal}
 * where the host's own changes are in the way.
 */
public final class CopyBack implements Builder.Patcher {
  private final Graph reply;
  private final Encoder sent;
  private final @Nullable SharedObjects shared;
  private final Remedy.Roots roots;
  private final BitSet changed = new BitSet(0);
  private final State.Reader reader;

  /** A lock-free object often tells other threads that the rest is ready, so it is changed last. */
  private final Ints last = new Ints();

  private final Deque<Runnable> undoing = new ArrayDeque<>();
  private @Nullable BitSet partsOfNew;
  private boolean holdsMonitors;
  private @Nullable Function<Object, Refusal> refusal;

  /** {@code shared} is null for a request without any such object. */
  public CopyBack(Graph reply, Encoder sent, @Nullable SharedObjects shared, Remedy.Roots roots) {
    this.reply = reply;
    this.sent = sent;
    this.shared = shared;
    this.roots = roots;
    reader = new State.Reader(reply);
    for (int node = 0; reply.changesRequest() && node < reply.firstNew(); node++) {
      changed.set(node, reply.isChanged(node));
    }
  }

  /** Words a conflict otherwise than as one at the end of a call. */
  void refuseBy(Function<Object, Refusal> ofObject) {
    refusal = ofObject;
  }

  public static boolean isNeededFor(Graph reply) {
    return reply.changesRequest();
  }

  /** Those under which the host's threads use what changes, the outer first. */
  public List<Object> monitors() {
    if (shared == null) {
      return new ArrayList<>();
    }
    List<Object> monitors = shared.monitorsOf(changed);
    // The build may have lost track of an object before the callee locked it.
    for (int node = changed.nextSetBit(0); node >= 0; node = changed.nextSetBit(node + 1)) {
      Object target = objectAt(node);
      if (ThreadSafety.of(target.getClass()).usesMonitor() && shared.monitorOf(node) != target) {
        monitors.add(target);
      }
    }
    return monitors;
  }

  /** Whether the callee changed what the host's threads may rely on at any moment. */
  public boolean changesThreadSafe() {
    for (int node = changed.nextSetBit(0); node >= 0; node = changed.nextSetBit(node + 1)) {
      if (shared != null && shared.threadSafe.get(node) && reallyChanges(node)) {
        return true;
      }
    }
    return false;
  }

  /**
   * With {@code whole}, no thread-safe object that the callee used may have changed. The call then
   * is as good as one that ran at this instant.
   */
  public void check(boolean whole) {
    BitSet unchecked = (BitSet) changed.clone();
    if (whole && shared != null) {
      BitSet nodes = shared.threadSafe;
      for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
        if (shared.isUsed(node)) {
          if (!shared.isAsSent(node)) {
            throw conflictAt(node);
          }
          unchecked.clear(node);
        }
      }
    }
    for (int node = unchecked.nextSetBit(0); node >= 0; node = unchecked.nextSetBit(node + 1)) {
      if (collides(node)) {
        throw conflictAt(node);
      }
    }
  }

  /**
   * Returns the roots of the reply. Unless the caller holds all {@link #monitors}, each object is
   * checked again and changed under its own.
   */
  public @Nullable Object[] build(boolean underMonitors) {
    holdsMonitors = underMonitors;
    return reply.build(this);
  }

  public void publish() {
    for (int i = 0; i < last.size(); i++) {
      patchLockFree(last.get(i));
    }
  }

  @Override
  public void patch(int node) throws Exception {
    if (shared != null && ConcurrentPatch.suits(objectAt(node), reply.codec(node))) {
      if (canWait(node)) {
        last.add(node);
      } else {
        patchLockFree(node);
      }
      return;
    }
    Object monitor = shared == null || holdsMonitors ? null : shared.monitorOf(node);
    if (monitor == null) {
      patchPlain(node);
      return;
    }
    synchronized (monitor) {
      if (collides(node)) {
        throw takenBack(node);
      }
      patchPlain(node);
    }
  }

  private void patchPlain(int node) throws Exception {
    Object target = objectAt(node);
    Codec codec = reply.codec(node);
    if (codec instanceof ObjectCodec
        && !((ObjectCodec) codec).base.isMutable()
        && ThreadSafety.of(codec.type) != ThreadSafety.NONE) {
      patchFields(node, false);
      patchFields(node, true);
    } else {
      codec.patch(target, reply.node(node), reply.nodeBefore(node));
    }
    if (shared != null) {
      undoing.push(() -> unpatch(node));
    }
  }

  /** A volatile field may tell other threads that the plain ones are ready. */
  private void patchFields(int node, boolean volatiles) throws IllegalAccessException {
    Object target = objectAt(node);
    Node now = reply.node(node);
    Node before = reply.nodeBefore(node);
    int part = 0;
    for (Field field : reply.types.rolesOf(target.getClass()).fields) {
      boolean due = Modifier.isVolatile(field.getModifiers()) == volatiles;
      Primitive kind = field.getType().isPrimitive() ? Primitive.of(field.getType()) : null;
      if (kind == null) {
        if (due && now.target(part) != before.target(part)) {
          field.set(target, now.get(part));
        }
        part++;
      } else {
        long bits = now.data.getFixed(kind.bytes);
        if (bits != before.data.getFixed(kind.bytes) && due) {
          kind.set(field, target, bits);
        }
      }
    }
  }

  private void unpatch(int node) {
    Object monitor = shared == null || holdsMonitors ? null : shared.monitorOf(node);
    synchronized (monitor != null ? monitor : this) {
      try {
        reply.codec(node).patch(objectAt(node), reply.nodeBefore(node), reply.node(node));
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private void patchLockFree(int node) {
    boolean done;
    try {
      done =
          new ConcurrentPatch(undoing)
              .apply(objectAt(node), reply.codec(node), reply.node(node), reply.nodeBefore(node));
    } catch (RuntimeException e) {
      throw Builder.failure(reply, node, e);
    }
    if (!done) {
      throw takenBack(node);
    }
  }

  /** Not if a constructor may copy it, or if its keys may have to be put back in their places. */
  private boolean canWait(int node) {
    if (partsOfNew == null) {
      partsOfNew = new BitSet(0);
      for (int holder = reply.firstNew(); holder < reply.size(); holder++) {
        for (int i = reply.edgeCount(holder) - 1; i >= 0; i--) {
          if (reply.edge(holder, i) >= 0) {
            partsOfNew.set(reply.edge(holder, i));
          }
        }
      }
    }
    for (int i = 0; reply.codec(node).isKeyed() && i < reply.edgeCount(node); i++) {
      int part = reply.edge(node, i);
      if (part >= 0 && !reply.isNew(part) && (changed.get(part) || reply.edgeCount(part) > 0)) {
        return false;
      }
    }
    return !partsOfNew.get(node);
  }

  /** Whether the host has changed a slot that the reply changes. */
  private boolean collides(int node) {
    Object target = objectAt(node);
    Codec codec = reply.codec(node);
    if (codec instanceof PrimitiveArrayCodec) {
      return ((PrimitiveArrayCodec) codec)
          .collides(target, reply.node(node), reply.nodeBefore(node));
    } else if (codec instanceof BufferCodec) {
      try {
        return ((BufferCodec) codec).collides(target, reply.node(node), reply.nodeBefore(node));
      } catch (ReflectiveOperationException e) {
        throw Builder.failure(reply, node, e);
      }
    } else if (codec instanceof ObjectArrayCodec) {
      return ObjectArrayCodec.collides(target, reply.node(node), reply.nodeBefore(node));
    }
    State before = State.of(reply.nodeBefore(node));
    State live = reader.read(target, codec);
    BitSet byHost = live == null ? null : differences(node, before, live);
    if (byHost != null && byHost.isEmpty()) {
      return false;
    }
    BitSet byCallee = differences(node, before, State.of(reply.node(node)));
    return byHost == null ? !byCallee.isEmpty() : byHost.intersects(byCallee);
  }

  /** A table may come back only because its keys have another order in the enclave. */
  private boolean reallyChanges(int node) {
    Codec codec = reply.codec(node);
    return !(codec.isKeyed() || codec instanceof ObjectCodec)
        || !differences(node, State.of(reply.nodeBefore(node)), State.of(reply.node(node)))
            .isEmpty();
  }

  private BitSet differences(int node, State before, State after) {
    return Differences.between(reply.types, reply.codec(node), objectAt(node), before, after);
  }

  /** Another thread came between the check and this change. */
  private Refusal takenBack(int node) {
    while (!undoing.isEmpty()) {
      try {
        undoing.pop().run();
      } catch (RuntimeException changedAgain) {
        // The host's latest change stays.
      }
    }
    return conflictAt(node);
  }

  private Refusal conflictAt(int node) {
    if (refusal != null) {
      return refusal.apply(objectAt(node));
    }
    Remedy remedy = new Remedy(SharedObjects.graphOf(sent), node, roots);
    return new Refusal(changed.get(node) ? remedy.ofBothChanging() : remedy.ofSkew());
  }

  private Object objectAt(int node) {
    return Objects.requireNonNull(reply.objects[node]);
  }
}
