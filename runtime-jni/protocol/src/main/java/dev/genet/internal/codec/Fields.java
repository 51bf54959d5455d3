package dev.genet.internal.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The instance fields that application classes declare, by reflection. An enclave has this only to
 * mend copies, and to say where a secret is.
 */
final class Fields {
  private Fields() {}

  static List<Field> of(Class<?> type) {
    List<Field> all = new ArrayList<>();
    for (Class<?> owner = type; !Jdk.owns(owner); owner = owner.getSuperclass()) {
      Arrays.stream(owner.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()))
          .sorted(Comparator.comparing(Field::getName))
          .forEachOrdered(all::add);
    }
    return all;
  }

  static @Nullable Primitive primitiveOf(Field field) {
    return field.getType().isPrimitive() ? Primitive.of(field.getType()) : null;
  }
}
