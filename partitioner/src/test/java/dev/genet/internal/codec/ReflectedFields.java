package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Part of the oracle: reads and writes the fields of an object in loops, by reflection. */
final class ReflectedFields {
  private final Field[] primitives;
  private final Primitive[] kinds;
  private final Field[] references;
  private final int primitiveBytes;

  ReflectedFields(Class<?> type) {
    List<Field> all = Fields.of(type);
    all.forEach(field -> field.setAccessible(true));
    primitives = all.stream().filter(f -> f.getType().isPrimitive()).toArray(Field[]::new);
    references = all.stream().filter(f -> !f.getType().isPrimitive()).toArray(Field[]::new);
    kinds = Arrays.stream(primitives).map(Fields::primitiveOf).toArray(Primitive[]::new);
    primitiveBytes = Arrays.stream(kinds).mapToInt(kind -> kind.bytes).sum();
  }

  boolean isEmpty() {
    return primitives.length + references.length == 0;
  }

  int referenceCount() {
    return references.length;
  }

  void writePrimitives(Object value, Message out) throws IllegalAccessException {
    for (int i = 0; i < primitives.length; i++) {
      out.putFixed(kinds[i].bitsOf(primitives[i], value), kinds[i].bytes);
    }
  }

  void writeReferences(Object value, NodeWriter out) throws IllegalAccessException {
    for (Field field : references) {
      if (Modifier.isTransient(field.getModifiers())) {
        out.transientReference(value, field.get(value));
      } else {
        out.reference(field.get(value));
      }
    }
  }

  /** Moves past these fields, leaving the part of the node that belongs to a JDK superclass. */
  Node skip(Node in) {
    in.data.skip(primitiveBytes);
    return in.dropLast(references.length);
  }

  /** Sets the fields, or those that differ from {@code before}, and then is like {@link #skip}. */
  void read(Object target, Node in, @Nullable Node before) throws IllegalAccessException {
    for (int i = 0; i < primitives.length; i++) {
      long bits = in.data.getFixed(kinds[i].bytes);
      if (before == null || bits != before.data.getFixed(kinds[i].bytes)) {
        kinds[i].set(primitives[i], target, bits);
      }
    }
    for (int i = 0; i < references.length; i++) {
      int fromEnd = references.length - i;
      int index = in.references() - fromEnd;
      if (before == null || in.target(index) != before.target(before.references() - fromEnd)) {
        references[i].set(target, in.get(index));
      }
    }
    in.dropLast(references.length);
    if (before != null) {
      before.dropLast(references.length);
    }
  }
}
