package dev.genet.internal.tracker;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The objects that a value reaches, numbered breadth first. */
final class Reach {
  final List<Object> objects = new ArrayList<>();

  /** For each object, the numbers of those that refer to it. */
  final List<List<Integer>> holders = new ArrayList<>();

  private final boolean entersEntries;
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();

  /**
   * Without {@code entersEntries}, entry objects are left out, and so is what a direct buffer is a
   * view of.
   */
  Reach(Object root, boolean entersEntries) {
    this.entersEntries = entersEntries;
    add(root, -1);
    for (int holder = 0; holder < objects.size(); holder++) {
      Object object = objects.get(holder);
      if (object instanceof Object[] elements) {
        for (Object element : elements) {
          add(element, holder);
        }
      } else if (ArrayLabels.lengthOf(object) < 0
          && (entersEntries || !DirectBuffers.isOne(object))) {
        Shape shape = Shape.of(object);
        for (int field = 0; field < shape.offsets.length; field++) {
          add(shape.referenceIn(object, field), holder);
        }
      }
    }
  }

  /** The labels of its own fields or elements. */
  static int labelWithin(Object object) {
    if (ArrayLabels.lengthOf(object) >= 0) {
      return ArrayLabels.readAll(object);
    }
    Shape shape = Shape.of(object);
    int label = 0;
    for (int field = 0; field < shape.offsets.length; field++) {
      label |= shape.labelIn(object, field);
    }
    return label;
  }

  private static boolean isEntry(Object object) {
    return ArrayLabels.lengthOf(object) < 0 && Shape.of(object).kind == Shape.Kind.ENTRY;
  }

  /** -1 for what was not reached. */
  int numberOf(@Nullable Object object) {
    return numbers.getOrDefault(object, -1);
  }

  private void add(@Nullable Object object, int holder) {
    if (object == null || (!entersEntries && isEntry(object))) {
      return;
    }
    if (numbers.putIfAbsent(object, objects.size()) == null) {
      objects.add(object);
      holders.add(new ArrayList<>(1));
    }
    if (holder >= 0) {
      holders.get(numberOf(object)).add(holder);
    }
  }
}
