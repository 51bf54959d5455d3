package dev.genet.internal.typecheck.heap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/** The objects that a variable or a field may refer to. It only grows. */
public final class Pointer {
  private static final class Listener {
    final Consumer<HeapObject> action;
    int heard;

    Listener(Consumer<HeapObject> action) {
      this.action = action;
    }
  }

  private final Queue<Pointer> changed;
  private final List<HeapObject> objects = new ArrayList<>(1);
  private final Set<HeapObject> members = new HashSet<>(2);
  private final List<Listener> listeners = new ArrayList<>(1);
  private boolean queued;

  Pointer(Queue<Pointer> changed) {
    this.changed = changed;
  }

  /** Those found so far. */
  public List<HeapObject> objects() {
    return Collections.unmodifiableList(objects);
  }

  public boolean contains(HeapObject object) {
    return members.contains(object);
  }

  public Pointer add(HeapObject object) {
    if (members.add(object)) {
      objects.add(object);
      enqueue();
    }
    return this;
  }

  /** The action runs later, once for each object that is here now or ever arrives. */
  public void forEach(Consumer<HeapObject> action) {
    listeners.add(new Listener(action));
    enqueue();
  }

  public void flowTo(Pointer other) {
    if (other != this) {
      forEach(other::add);
    }
  }

  /** Returns how many actions it ran. */
  int propagate() {
    queued = false;
    int steps = 0;
    // The actions may add both objects and listeners.
    for (int i = 0; i < listeners.size(); i++) {
      for (Listener listener = listeners.get(i); listener.heard < objects.size(); steps++) {
        listener.action.accept(objects.get(listener.heard++));
      }
    }
    return steps;
  }

  private void enqueue() {
    if (!queued && !objects.isEmpty() && !listeners.isEmpty()) {
      queued = true;
      changed.add(this);
    }
  }
}
