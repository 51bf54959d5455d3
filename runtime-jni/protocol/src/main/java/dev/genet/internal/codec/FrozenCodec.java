package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code List.of} and its kin return. A Java 8 host gets an unmodifiable copy. */
final class FrozenCodec extends Codec {
  private final String classPrefix;
  private final @Nullable Method copyOf;

  FrozenCodec(Class<?> type, String classPrefix) {
    super(type);
    this.classPrefix = classPrefix;
    copyOf = Jdk.optionalMethod(type, "copyOf", type == Map.class ? Map.class : Collection.class);
  }

  @Override
  boolean handles(Class<?> candidate) {
    return type.isAssignableFrom(candidate) && candidate.getName().startsWith(classPrefix);
  }

  @Override
  void write(Object value, NodeWriter out) {
    if (value instanceof Map) {
      ((Map<?, ?>) value)
          .forEach(
              (key, mapped) -> {
                out.reference(key);
                out.reference(mapped);
              });
    } else {
      ((Collection<?>) value).forEach(out::reference);
    }
    out.data().putBoolean(value instanceof List && toleratesNull((List<?>) value));
  }

  @Override
  Object create(Node in) throws ReflectiveOperationException {
    if (isKeyed()) {
      in.budget().chargeKeys(in, 0, type == Map.class ? 2 : 1, Budget.Placement.LINEAR_PROBING);
    }
    Object contents;
    if (type == Map.class) {
      Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
      for (int i = 0; i < in.references(); i += 2) {
        map.put(in.get(i), in.get(i + 1));
      }
      contents = Collections.unmodifiableMap(map);
    } else if (type == Set.class) {
      contents = Collections.unmodifiableSet(new LinkedHashSet<>(in.from(0)));
    } else {
      contents = Collections.unmodifiableList(in.from(0));
    }
    return copyOf == null || in.data.getBoolean() ? contents : copyOf.invoke(null, contents);
  }

  @Override
  boolean isKeyed() {
    return type != List.class;
  }

  @Override
  void rekey(Object target, Node in) {
    Set<?> keys = target instanceof Map ? ((Map<?, ?>) target).keySet() : (Set<?>) target;
    int expected = target instanceof Map ? in.references() / 2 : in.references();
    if (keys.size() != expected || !keys.containsAll(new ArrayList<>(keys))) {
      throw new Refusal(
          "the hashes in an immutable set or map depend on a cycle through it. Use a HashSet or "
              + "HashMap there [GEN625]");
    }
  }

  /** A list from {@code Stream.toList} does; one from {@code List.of} throws. */
  private static boolean toleratesNull(List<?> list) {
    try {
      return list.indexOf(null) >= -1;
    } catch (NullPointerException e) {
      return false;
    }
  }
}
