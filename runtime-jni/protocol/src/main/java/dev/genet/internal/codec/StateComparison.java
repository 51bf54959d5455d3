package dev.genet.internal.codec;

import dev.genet.internal.wire.Traits;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the state of a copy with that of an object which this side has already. */
final class StateComparison {
  private final Types types;
  private final Budget budget;
  private final Snapshot.Camera camera;

  StateComparison(Graph graph, Snapshot.Camera camera) {
    types = graph.types;
    budget = graph.budget();
    this.camera = camera;
  }

  /** By their fields at any depth, since {@code equals} may overlook some, or go by identity. */
  boolean areAlike(Object copy, Object own) throws Exception {
    IdentityHashMap<Object, Object> paired = new IdentityHashMap<>();
    List<@Nullable Object> copies = new ArrayList<>(Collections.singletonList(copy));
    List<@Nullable Object> owns = new ArrayList<>(Collections.singletonList(own));
    for (int i = 0; i < copies.size(); i++) {
      Object one = copies.get(i);
      Object other = owns.get(i);
      if (one == other) {
        continue;
      } else if (one == null || other == null) {
        return false;
      } else if (Snapshot.isAtom(one.getClass())) {
        if (!one.equals(other)) {
          return false;
        }
        continue;
      }
      Object earlier = paired.put(one, other);
      if (earlier == null ? !addParts(one, other, copies, owns) : earlier != other) {
        return false;
      }
    }
    return true;
  }

  /** Whether nothing that an object leads to can change. */
  boolean isDeeplyImmutable(Object start) throws Exception {
    Set<Object> met = Identities.newSet();
    // What an immutable object hides: its arrays, or the collection behind a read-only view.
    Set<Object> hidden = Identities.newSet();
    Deque<Object> pending = new ArrayDeque<>();
    for (pending.add(start); !pending.isEmpty(); ) {
      Object next = pending.remove();
      Codec codec = types.copyingCodecOf(next.getClass());
      if (codec == null || !(hidden.contains(next) || isImmutable(next, codec))) {
        return false;
      }
      boolean wraps = codec.layout().first == Layout.Part.WRAPPED;
      boolean hidesArrays = hidden.contains(next) || !Jdk.owns(next.getClass());
      for (Object part : camera.partsOf(next)) {
        if (part != null && !Snapshot.isAtom(part.getClass()) && met.add(part)) {
          if (wraps || (hidesArrays && part.getClass().isArray())) {
            hidden.add(part);
          }
          pending.add(part);
        }
      }
    }
    return true;
  }

  private boolean isImmutable(Object object, Codec codec) {
    Class<?> type = object.getClass();
    if (type.isArray()) {
      return Array.getLength(object) == 0;
    } else if (Jdk.owns(type)) {
      return !codec.isMutable();
    }
    return types.rolesOf(type).traits.has(Traits.IMMUTABLE)
        && !(codec instanceof ObjectCodec && ((ObjectCodec) codec).base.isMutable());
  }

  private boolean addParts(
      Object one, Object other, List<@Nullable Object> copies, List<@Nullable Object> owns)
      throws Exception {
    Codec codec = types.copyingCodecOf(one.getClass());
    if (codec == null || codec != types.copyingCodecOf(other.getClass())) {
      return false;
    } else if (isPlacedByHashes(one, codec)) {
      return addContents(one, other, copies, owns);
    }
    Snapshot some = camera.take(one);
    Snapshot others = camera.take(other);
    budget.chargeMending(1 + others.parts.size());
    copies.addAll(some.parts);
    owns.addAll(others.parts);
    return some.codec != null && some.hasDataOf(others);
  }

  /** Then the order of its parts says nothing. */
  private boolean isPlacedByHashes(Object object, Codec codec) {
    if (!(object instanceof Set || object instanceof Map)) {
      return false;
    } else if (Jdk.owns(object.getClass())) {
      return codec.isKeyed()
          && codec.layout().first == null
          && !ContainerCodec.keepsGivenOrder(object);
    }
    Traits traits = types.rolesOf(object.getClass()).traits;
    return traits.has(Traits.TABLE) && traits.has(Traits.IMMUTABLE);
  }

  private boolean addContents(
      Object one, Object other, List<@Nullable Object> copies, List<@Nullable Object> owns) {
    Map<@Nullable Object, @Nullable Object> ownKeys = new HashMap<>();
    for (Object key : Tables.keysOf(other)) {
      ownKeys.put(key, key);
    }
    budget.chargeMending(ownKeys.size());
    if (Tables.keysOf(one).size() != ownKeys.size()) {
      return false;
    }
    for (Object key : Tables.keysOf(one)) {
      if (!ownKeys.containsKey(key)) {
        return false;
      }
      copies.add(key);
      owns.add(ownKeys.remove(key));
      if (one instanceof Map) {
        copies.add(((Map<?, ?>) one).get(key));
        owns.add(((Map<?, ?>) other).get(key));
      }
    }
    return true;
  }
}
