package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Traits;
import java.lang.reflect.InvocationTargetException;
import java.util.BitSet;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes copies right where their fields alone do not: it renews cached hashes, rebuilds hash
 * tables, and puts this side's own constants in the place of their copies. It gets each object once
 * all that it refers to is complete, and before anything that refers to it is filled.
 */
final class Mender {
  private final Graph graph;
  private final Types types;
  private final Snapshot.Camera camera;
  private final LocalHashes hashes;
  private final StateComparison comparison;
  private final TableMender tables;

  /** Only a request is compared with its nodes afterwards. */
  private final @Nullable Baseline baseline;

  /** The caller's objects that the reply changes, or that lead to one. */
  private final BitSet touched = new BitSet(0);

  private @Nullable Set<Object> changed;

  Mender(Graph graph) {
    this.graph = graph;
    types = graph.types;
    camera = new Snapshot.Camera(graph);
    hashes = new LocalHashes(graph, camera);
    comparison = new StateComparison(graph, camera);
    baseline = graph.awaitsReply ? new Baseline(camera) : null;
    tables = new TableMender(graph, camera, hashes, baseline);
  }

  /** Takes the objects of a cycle together, deepest first. */
  void mend(int... component) throws Exception {
    if (graph.changesRequest()) {
      noteTouched(component);
    }
    for (int number : component) {
      if (traitsOf(number).cachesHash() && (graph.isNew(number) || graph.isChanged(number))) {
        renewHash(objectAt(number));
      }
    }
    // A map comes before the sets that may be its views.
    for (int number : component) {
      if (graph.objects[number] instanceof Map) {
        mendTable(number);
      }
    }
    for (int number : component) {
      if (!(graph.objects[number] instanceof Map)) {
        mendTable(number);
      }
    }
  }

  /** Puts the constant that a new object is, or what it resolves to, in its place. */
  void canonicalize(int number) throws Exception {
    if (!graph.isNew(number)) {
      return;
    }
    Object copy = objectAt(number);
    int constant = graph.constantAt(number);
    Object own = constant >= 0 ? types.constants.own(constant) : null;
    if (own != null && comparison.isDeeplyImmutable(own) && comparison.areAlike(copy, own)) {
      replace(number, own);
    } else if (traitsOf(number).has(Traits.RESOLVES)) {
      resolve(number, copy, own);
    }
  }

  /** Returns what the reply to a request is compared with. */
  @Nullable Baseline finish() throws Exception {
    tables.requireNoneBroken();
    if (baseline != null) {
      baseline.fix();
    }
    return baseline;
  }

  /**
   * The result must be like the copy. So it has the classes that the profile has passed, and holds
   * nothing that the sender did not have. A constant it may be only where the program passes that.
   */
  private void resolve(int number, Object copy, @Nullable Object named) throws Exception {
    Object result;
    try {
      result = FieldRoles.callHook(copy, "readResolve");
    } catch (InvocationTargetException e) {
      // The plain program would not have run it.
      Refusal.passOnIfFatal(e);
      return;
    }
    if (result == null || result == copy || !comparison.areAlike(copy, result)) {
      return;
    }
    Ints constants = new Ints();
    types.findConstants(result, new BitSet(), constants);
    if (constants.size() == 0 || result == named) {
      replace(number, result);
    }
  }

  private void replace(int number, Object own) throws Exception {
    if (baseline != null) {
      Set<Object> both = Identities.newSet();
      camera.addReach(objectAt(number), Collections.emptySet(), both);
      camera.addReach(own, Collections.emptySet(), both);
      baseline.add(both, both);
    }
    graph.objects[number] = own;
  }

  private void renewHash(Object object) throws Exception {
    if (!hashes.isLocal(object)) {
      return;
    }
    if (!LocalHashes.renew(object, types.rolesOf(object.getClass()))) {
      throw new Refusal(
          "a "
              + object.getClass().getName()
              + " keeps a hash that differs between the sides, as that of an enum does, and that"
              + " cannot be computed anew. Keep it inside with <EntryClass>, or compute the hash in"
              + " hashCode [GEN627]");
    }
    if (baseline != null) {
      Set<Object> watched = Identities.setOf(hashes.hashedPartsOf(object));
      watched.add(object);
      baseline.add(Collections.singleton(object), watched);
    }
  }

  private void mendTable(int number) throws Exception {
    if (traitsOf(number).has(Traits.TABLE)) {
      tables.mend(objectAt(number), graph.isNew(number) ? null : changedObjects());
    }
  }

  private void noteTouched(int[] component) {
    boolean any = false;
    for (int number : component) {
      any |= graph.isChanged(number);
      for (int i = graph.edgeCount(number) - 1; i >= 0 && !any; i--) {
        any = graph.edge(number, i) >= 0 && touched.get(graph.edge(number, i));
      }
    }
    for (int number : component) {
      touched.set(number, any);
    }
  }

  private Set<Object> changedObjects() {
    if (changed == null) {
      changed = Identities.newSet();
      for (int number = 0; number < graph.firstNew(); number++) {
        if (graph.isChanged(number)) {
          changed.add(objectAt(number));
        }
      }
    }
    return changed;
  }

  /** None for an object of the caller's that is as it was. */
  private Traits traitsOf(int number) {
    return graph.isNew(number) || touched.get(number)
        ? types.traitsOf(graph.typeNumber(number))
        : Traits.NONE;
  }

  private Object objectAt(int number) {
    return Objects.requireNonNull(graph.objects[number]);
  }
}
