package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes clean copies. Objects that lead to no label are not copied, and keep their identity. */
public final class Declassifier {
  private Declassifier() {}

  public static @Nullable Object copyOf(@Nullable Object value) {
    if (value == null || !Tracker.started) {
      return value;
    } else if (ArrayLabels.lengthOf(value) >= 0 && !(value instanceof Object[])) {
      return ArrayLabels.readAll(value) == 0 ? value : shallowCopyOf(value);
    }
    Reach reach = new Reach(value, false);
    @Nullable Object[] copies = new Object[reach.objects.size()];
    List<Integer> due = new ArrayList<>();
    for (int i = 0; i < copies.length; i++) {
      Object object = reach.objects.get(i);
      if ((Reach.labelWithin(object) | Natives.labelOfDirect(object)) != 0) {
        due.add(i);
      }
    }
    while (!due.isEmpty()) {
      int number = due.remove(due.size() - 1);
      if (copies[number] == null) {
        Object original = reach.objects.get(number);
        Object copy = shallowCopyOf(original);
        // A table that holds the original has placed it by this hash.
        Marks.setHash(copy, System.identityHashCode(original));
        if (DirectBuffers.isOne(copy)) {
          DirectBuffers.moveToOwnMemory(copy);
        }
        copies[number] = copy;
        due.addAll(reach.holders.get(number));
      }
    }
    for (Object copy : copies) {
      if (copy != null) {
        redirect(copy, reach, copies);
      }
    }
    return copies.length == 0 || copies[0] == null ? value : copies[0];
  }

  private static Object shallowCopyOf(Object original) {
    int length = ArrayLabels.lengthOf(original);
    if (length >= 0) {
      Object copy =
          original instanceof byte[]
              ? new byte[length]
              : Array.newInstance(original.getClass().getComponentType(), length);
      System.arraycopy(original, 0, copy, 0, length);
      return copy;
    }
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    Object copy;
    try {
      copy = unsafe.allocateInstance(original.getClass());
    } catch (InstantiationException e) {
      throw new IllegalStateException("It has an instance already", e);
    }
    Shape shape = Shape.of(original);
    for (int field = 0; field < shape.offsets.length; field++) {
      long offset = shape.offsets[field];
      if (shape.sizes[field] == 0) {
        unsafe.putReference(copy, offset, shape.referenceIn(original, field));
      }
      for (long at = offset; at < offset + shape.sizes[field]; at++) {
        unsafe.putByte(copy, at, unsafe.getByte(original, at));
      }
      shape.exempt(copy, field);
    }
    return copy;
  }

  private static void redirect(Object copy, Reach reach, @Nullable Object[] copies) {
    if (copy instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        int number = reach.numberOf(elements[i]);
        if (number >= 0 && copies[number] != null) {
          elements[i] = copies[number];
        }
      }
    } else if (ArrayLabels.lengthOf(copy) < 0) {
      Shape shape = Shape.of(copy);
      for (int field = 0; field < shape.offsets.length; field++) {
        int number = reach.numberOf(shape.referenceIn(copy, field));
        if (number >= 0 && copies[number] != null) {
          JdkUnsafe.getUnsafe().putReference(copy, shape.offsets[field], copies[number]);
        }
      }
    }
  }
}
