package dev.genet.internal.tracker;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Labels what a secret reaches. All that is read through the secret's own reference has its label
 * anyway, so this is for other references to the same objects.
 */
public final class Marker {
  private final List<Object> due = new ArrayList<>();
  private final IdentityHashMap<Object, Object> seen = new IdentityHashMap<>(4);
  private final int label;

  /** Whether the objects may have changed, so that the host no longer knows its own. */
  private final boolean written;

  private Marker(int label, boolean written) {
    this.label = label;
    this.written = written;
  }

  /** A value that has the label already came from a secret, and costs nothing to store again. */
  public static void markSource(@Nullable Object value, int has, int label) {
    if ((has & label) != label && value != null && Tracker.started) {
      new Marker(label, false).mark(value);
    }
  }

  /** For an argument of native code. */
  static void markWritten(Object value, int label) {
    new Marker(label, true).mark(value);
  }

  private void mark(Object value) {
    add(value);
    while (!due.isEmpty()) {
      visit(due.remove(due.size() - 1));
    }
  }

  static void labelOwnParts(Object object, int label) {
    if (ArrayLabels.lengthOf(object) >= 0) {
      ArrayLabels.raiseAll(object, label);
      return;
    }
    Shape shape = Shape.of(object);
    for (int field = 0; field < shape.offsets.length; field++) {
      shape.raise(object, field, label);
    }
  }

  private void visit(Object object) {
    if (object instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        if (elements[i] != null && isNew(ArrayLabels.read(elements, i, 1))) {
          add(elements[i]);
        }
      }
    } else if (ArrayLabels.lengthOf(object) < 0) {
      Shape shape = Shape.of(object);
      boolean enters =
          shape.kind == Shape.Kind.ENTRY
              ? written
              : shape.kind != Shape.Kind.CLOSED && shape.kind != Shape.Kind.VALUE;
      if (!enters || (written && object instanceof String) || isShared(object)) {
        return;
      }
      // A string may share its bytes with a literal.
      boolean descends = shape.kind != Shape.Kind.KEY && !(object instanceof String);
      for (int field = 0; descends && field < shape.offsets.length; field++) {
        if (isNew(shape.storedIn(object, field))) {
          add(shape.referenceIn(object, field));
        }
      }
    }
    if (written || !Request.current().defers(object, label)) {
      labelOwnParts(object, label);
    }
  }

  private boolean isNew(int stored) {
    return (stored & label) != label;
  }

  private void add(@Nullable Object object) {
    if (object != null && seen.put(object, object) == null) {
      due.add(object);
    }
  }

  private static boolean isShared(Object object) {
    if (object instanceof String text) {
      return Strings.isInterned(text);
    } else if (object.getClass() == BigInteger.class) {
      boolean small = ((BigInteger) object).bitLength() <= Long.SIZE;
      Calls.take();
      return small;
    }
    return object == List.of()
        || object == Set.of()
        || object == Map.of()
        || object == Optional.empty();
  }
}
