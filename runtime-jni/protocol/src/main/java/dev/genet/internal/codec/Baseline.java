package dev.genet.internal.codec;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The objects of a request that differ from their nodes because they were mended. That is no change
 * of the callee's, and must not be written into objects that the caller's other threads may be
 * reading. A table goes back whole or not at all, so they are watched in groups.
 */
final class Baseline {
  private static final class Group {
    final Set<Object> members;
    final Set<Object> watched;
    final List<Snapshot> snapshots = new ArrayList<>();

    Group(Set<Object> members, Set<Object> watched) {
      this.members = members;
      this.watched = watched;
    }
  }

  private final Snapshot.Camera camera;
  private final List<Group> groups = new ArrayList<>();
  private @Nullable IdentityHashMap<Object, List<Group>> byMember;

  Baseline(Snapshot.Camera camera) {
    this.camera = camera;
  }

  /** The members do not go back unless one of the {@code watched} changes. */
  void add(Set<Object> members, Set<Object> watched) {
    groups.add(new Group(members, watched));
  }

  /** Once all are mended, and before the callee runs. */
  void fix() throws Exception {
    IdentityHashMap<Object, Snapshot> taken = new IdentityHashMap<>();
    for (Group group : groups) {
      for (Object object : group.watched) {
        Snapshot snapshot = taken.get(object);
        if (snapshot == null) {
          snapshot = camera.take(object);
          taken.put(object, snapshot);
        }
        group.snapshots.add(snapshot);
      }
    }
  }

  /** After the call. */
  Set<Object> leftAlone() throws Exception {
    Set<Object> alone = Identities.newSet();
    List<Group> changed = new ArrayList<>();
    for (Group group : groups) {
      if (isAsItWas(group)) {
        alone.addAll(group.members);
      } else {
        changed.add(group);
      }
    }
    for (Group group : changed) {
      for (Object member : group.members) {
        alone.remove(member);
      }
    }
    return alone;
  }

  /** For one member, during the call. {@code verdicts} has those on groups so far. */
  boolean isLeftAlone(Object member, IdentityHashMap<Object, Boolean> verdicts) throws Exception {
    if (byMember == null) {
      IdentityHashMap<Object, List<Group>> index = new IdentityHashMap<>();
      for (Group group : groups) {
        for (Object one : group.members) {
          index.putIfAbsent(one, new ArrayList<>(1));
          Objects.requireNonNull(index.get(one)).add(group);
        }
      }
      byMember = index;
    }
    List<Group> own = byMember.get(member);
    for (int i = 0; own != null && i < own.size(); i++) {
      Boolean same = verdicts.get(own.get(i));
      if (same == null) {
        same = isAsItWas(own.get(i));
        verdicts.put(own.get(i), same);
      }
      if (!same) {
        return false;
      }
    }
    return own != null;
  }

  private boolean isAsItWas(Group group) throws Exception {
    for (Snapshot before : group.snapshots) {
      Snapshot now = camera.take(before.object);
      if (!now.hasDataOf(before) || !ContainerCodec.areSame(now.parts, before.parts)) {
        return false;
      }
    }
    return true;
  }
}
