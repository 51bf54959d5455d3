package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds those of a message's hash tables whose keys lie where the other side's hashes put them.
 */
final class TableMender {
  private final Graph graph;
  private final Snapshot.Camera camera;
  private final LocalHashes hashes;
  private final @Nullable Baseline baseline;
  private final Set<Object> rebuilt = Identities.newSet();

  /** Each is refused, unless the table that it is a part of does without it in the end. */
  private final Set<Object> broken = Identities.newSet();

  TableMender(
      Graph graph, Snapshot.Camera camera, LocalHashes hashes, @Nullable Baseline baseline) {
    this.graph = graph;
    this.camera = camera;
    this.hashes = hashes;
    this.baseline = baseline;
  }

  /**
   * {@code changed} is null for a new table. For the caller's own, it has what the reply changes.
   */
  void mend(Object table, @Nullable Set<Object> changed) throws Exception {
    FieldRoles roles = rolesOf(table);
    if (rebuilt.contains(table) || isRight(table, roles, changed)) {
      return;
    }
    Object outer = outerOf(table, roles);
    if (outer == null) {
      if (!rebuild(table, roles)) {
        broken.add(table);
      }
    } else if (!((rebuilt.contains(outer) || rebuild(outer, rolesOf(outer)))
        && Tables.isContainer(table)
        && findsItsKeys(table, roles))) {
      broken.add(table);
    }
  }

  /** Throws unless all that the roots lead to is right. */
  void requireNoneBroken() throws Exception {
    if (broken.isEmpty()) {
      return;
    }
    Set<Object> met = Identities.setOf(graph.allRoots());
    for (Deque<Object> pending = new ArrayDeque<>(met); !pending.isEmpty(); ) {
      Object next = pending.remove();
      if (broken.contains(next)) {
        throw new Refusal(
            "a "
                + next.getClass().getName()
                + " has placed its keys by hashes that differ between the sides, as those of enums"
                + " do, and cannot be rebuilt. Keep it inside with <EntryClass>, or give it writeObject"
                + " and readObject methods that insert its keys anew [GEN627]");
      }
      boolean answersForItsParts =
          Tables.isContainer(next) && graph.types.traitsOf(next.getClass()).has(Traits.TABLE);
      for (Object part :
          answersForItsParts ? Tables.contentsOf(next, graph.budget()) : camera.partsOf(next)) {
        if (part != null && !Snapshot.isAtom(part.getClass()) && met.add(part)) {
          pending.add(part);
        }
      }
    }
  }

  private boolean isRight(Object table, FieldRoles roles, @Nullable Set<Object> changed)
      throws Exception {
    if (!Tables.isContainer(table) || !Tables.canBeListed(table, roles)) {
      return !holdsLocalKey(table, roles, changed);
    } else if (changed != null && !isRearranged(table, changed)) {
      return true;
    } else if (!findsItsKeys(table, roles)) {
      return false;
    } else if (roles.traits.has(Traits.TWO_WAY)) {
      // No method of Map is sure to go by the second table.
      for (Object part : Tables.contentsOf(table, graph.budget())) {
        if (hashes.isLocal(part)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean findsItsKeys(Object table, FieldRoles roles) throws IllegalAccessException {
    try {
      return Tables.findsItsKeys(table, roles, graph.budget());
    } catch (RuntimeException lostItsWay) {
      Refusal.passOnIfFatal(lostItsWay);
      return false;
    }
  }

  /** Whether the callee changed a container or a key, and not just the state of a value. */
  private boolean isRearranged(Object table, Set<Object> changed) throws Exception {
    if (changed.contains(table)) {
      return true;
    }
    Set<Object> inside = Identities.newSet();
    camera.addReach(table, Identities.setOf(contentsOf(table)), inside);
    return !Collections.disjoint(changed, inside);
  }

  /**
   * A table without the JDK's interfaces cannot be asked, so this looks where it keeps its keys.
   */
  private boolean holdsLocalKey(Object table, FieldRoles roles, @Nullable Set<Object> changed)
      throws Exception {
    // The nodes of a trie are tables themselves, and it is wrong even once they are right.
    boolean entersRebuilt = FieldRoles.inherited(roles.type, "writeReplace", 0) != null;
    boolean rearranged = changed == null;
    boolean local = false;
    Set<Object> met = Identities.newSet();
    Deque<Object> pending = new ArrayDeque<>();
    for (pending.add(table); !pending.isEmpty() && !(local && rearranged); ) {
      Object next = pending.remove();
      rearranged |= changed != null && changed.contains(next);
      for (Object key : keysIn(next)) {
        local = local || (roles.traits.has(Traits.BY_IDENTITY) ? key != null : hashes.isLocal(key));
      }
      for (Object part : camera.partsOf(next)) {
        if (part != null
            && isStructure(part)
            && (entersRebuilt || !rebuilt.contains(part))
            && met.add(part)) {
          pending.add(part);
        }
      }
    }
    return local && rearranged;
  }

  private boolean isStructure(Object part) {
    if (part instanceof Object[] || Jdk.owns(part.getClass())) {
      return part instanceof Object[] || Tables.isContainer(part);
    }
    Traits traits = graph.types.traitsOf(part.getClass());
    return !Tables.isContainer(part)
        && (traits.has(Traits.TABLE) || traits.fields(Role.KEY).length > 0);
  }

  private List<@Nullable Object> keysIn(Object structure) throws Exception {
    List<@Nullable Object> keys = new ArrayList<>();
    if (graph.types.traitsOf(structure.getClass()).fields(Role.KEY).length > 0) {
      for (Field field : rolesOf(structure).fields(Role.KEY)) {
        keys.add(field.get(structure));
      }
    }
    // Such a field may hold one key, or arrays and lists of keys, of nodes or of the JDK's entries.
    Set<Object> met = Identities.newSet();
    for (int i = 0; i < keys.size(); i++) {
      Object held = keys.get(i);
      if (held instanceof Map.Entry && Jdk.owns(held.getClass())) {
        keys.set(i, ((Map.Entry<?, ?>) held).getKey());
      } else if (held != null && isStructure(held)) {
        keys.set(i, null);
        if ((held instanceof Object[] || Jdk.owns(held.getClass())) && met.add(held)) {
          keys.addAll(camera.partsOf(held));
        }
      }
    }
    return keys;
  }

  /** The table of an inner class shares state with its outer object, which alone can rebuild it. */
  private @Nullable Object outerOf(Object table, FieldRoles roles) throws IllegalAccessException {
    for (Field field : roles.fields) {
      Object outer =
          field.isSynthetic() && field.getName().startsWith("this$") ? field.get(table) : null;
      if (outer != null && graph.types.traitsOf(outer.getClass()).has(Traits.SERIAL_FORM)) {
        return outer;
      }
    }
    return null;
  }

  private boolean rebuild(Object table, FieldRoles roles) throws Exception {
    boolean container = Tables.isContainer(table);
    List<@Nullable Object> contents = contentsOf(table);
    List<@Nullable Object> written = new ArrayList<>();
    @Nullable Object[] before = FieldRoles.read(roles.fields, table);
    boolean done = roles.traits.has(Traits.SERIAL_FORM) && bySerialForm(table, roles, written);
    done = done && (!container || holds(table, roles, contents));
    Set<Object> bounds = Identities.setOf(container ? contents : written);
    Set<Object> inside = Identities.newSet();
    if (baseline != null) {
      inside.add(table);
      for (Object part : before) {
        if (part != null && !Snapshot.isAtom(part.getClass()) && !bounds.contains(part)) {
          camera.addReach(part, bounds, inside);
        }
      }
    }
    if (!done) {
      FieldRoles.write(roles.fields, table, before);
      done = container && byRefilling(table, roles, contents) && holds(table, roles, contents);
    }
    if (!done) {
      FieldRoles.write(roles.fields, table, before);
      return false;
    }
    rebuilt.add(table);
    if (baseline != null) {
      camera.addReach(table, bounds, inside);
      baseline.add(inside, inside);
    }
    return true;
  }

  private boolean bySerialForm(Object table, FieldRoles roles, List<@Nullable Object> written)
      throws Exception {
    try {
      return SerialForm.rebuild(table, roles, written, graph.budget());
    } catch (ReflectiveOperationException | IOException | RuntimeException e) {
      Refusal.passOnIfFatal(e);
      return false;
    }
  }

  private static boolean byRefilling(
      Object table, FieldRoles roles, List<@Nullable Object> contents)
      throws IllegalAccessException {
    try {
      return Tables.refill(table, roles, contents);
    } catch (RuntimeException e) {
      Refusal.passOnIfFatal(e);
      return false;
    }
  }

  /** Whether it works, and has what it had. Its code may not bring in what no profile has seen. */
  private boolean holds(Object table, FieldRoles roles, List<@Nullable Object> contents)
      throws IllegalAccessException {
    if (!findsItsKeys(table, roles)) {
      return false;
    }
    List<@Nullable Object> now = contentsOf(table);
    Set<Object> had = Identities.setOf(contents);
    for (Object part : now) {
      if (part != null && Primitive.of(part.getClass()) == null && !had.contains(part)) {
        return false;
      }
    }
    return now.size() == contents.size();
  }

  private List<@Nullable Object> contentsOf(Object table) {
    return Tables.isContainer(table) ? Tables.contentsOf(table, graph.budget()) : new ArrayList<>();
  }

  private FieldRoles rolesOf(Object object) {
    return graph.types.rolesOf(object.getClass());
  }
}
