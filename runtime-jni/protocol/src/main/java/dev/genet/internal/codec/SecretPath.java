package dev.genet.internal.codec;

import dev.genet.internal.wire.Secrecy;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Says where in a message a secret is, as profiles spell a path. It is made of field names alone,
 * so it shows no key and no index.
 */
final class SecretPath {
  /** In place of the index of a reference: the node's own bytes. */
  static final int DATA = -1;

  private final Types types;
  private final Deque<String> steps = new ArrayDeque<>();

  SecretPath(Types types) {
    this.types = types;
  }

  /** The last step: from the innermost clean object to the secret. */
  void endAt(Object holder, int index) {
    for (Field field : fieldsOf(holder)) {
      Object value = valueOf(field, holder);
      if (field.getType().isPrimitive() == (index == DATA) && Secrecy.labelOf(value) != 0) {
        steps.add("." + field.getName());
        return;
      }
    }
    if (index != DATA) {
      steps.add(stepWithin(holder, index, null));
    }
  }

  void prepend(Object holder, int index, Object held) {
    if (steps.size() > ProfileRefusal.MOST_STEPS) {
      return;
    }
    for (Field field : fieldsOf(holder)) {
      if (valueOf(field, holder) == held) {
        steps.addFirst("." + field.getName());
        return;
      }
    }
    steps.addFirst(stepWithin(holder, index, held));
  }

  String from(String root) {
    return root
        + (steps.size() > ProfileRefusal.MOST_STEPS
            ? ".**" + steps.getLast()
            : String.join("", steps));
  }

  private String stepWithin(Object holder, int index, @Nullable Object held) {
    if (holder instanceof Object[]) {
      return "[*]";
    } else if (holder instanceof Throwable) {
      return held instanceof Throwable ? "[cause]" : "[message]";
    }
    Layout layout = types.codec(types.numberOf(holder.getClass())).layout();
    int repeated = layout.first == null ? index : index - 1;
    if (repeated < 0) {
      // What is behind a view has the view's path.
      return layout.first == Layout.Part.COMPARATOR ? "[comparator]" : "";
    } else if (layout.repeated.isEmpty()) {
      return "[part]";
    }
    Layout.Part part = layout.repeated.get(repeated % layout.repeated.size());
    return part == Layout.Part.KEY
        ? "[key]"
        : part == Layout.Part.VALUE
            ? "[value]"
            : part == Layout.Part.ELEMENT ? "[*]" : part == Layout.Part.OTHER ? "[part]" : "";
  }

  private static Field[] fieldsOf(Object holder) {
    return Fields.of(holder.getClass().isArray() ? Object.class : holder.getClass())
        .toArray(new Field[0]);
  }

  private static @Nullable Object valueOf(Field field, Object holder) {
    try {
      field.setAccessible(true);
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
