package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A container as its JDK superclass sees it. A subclass's overrides already ran when the elements
 * went in, and must not run again on the copy.
 */
@SuppressWarnings("unchecked")
final class Inherited {
  private static final ClassValue<Map<String, MethodHandle>> METHODS =
      new ClassValue<Map<String, MethodHandle>>() {
        @Override
        protected Map<String, MethodHandle> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private Inherited() {}

  static Collection<@Nullable Object> collection(Object target) {
    if (Jdk.owns(target.getClass())) {
      return (Collection<@Nullable Object>) target;
    }
    return new AbstractCollection<@Nullable Object>() {
      @Override
      public Iterator<@Nullable Object> iterator() {
        return (Iterator<@Nullable Object>) Objects.requireNonNull(call(target, "iterator"));
      }

      @Override
      public int size() {
        return (Integer) Objects.requireNonNull(call(target, "size"));
      }

      @Override
      public boolean add(@Nullable Object element) {
        return Boolean.TRUE.equals(call(target, "add", element));
      }

      @Override
      public boolean contains(@Nullable Object element) {
        return Boolean.TRUE.equals(call(target, "contains", element));
      }

      @Override
      public void clear() {
        call(target, "clear");
      }
    };
  }

  static Map<@Nullable Object, @Nullable Object> map(Object target) {
    if (Jdk.owns(target.getClass())) {
      return (Map<@Nullable Object, @Nullable Object>) target;
    }
    return new AbstractMap<@Nullable Object, @Nullable Object>() {
      @Override
      public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
        return (Set<Map.Entry<@Nullable Object, @Nullable Object>>)
            Objects.requireNonNull(call(target, "entrySet"));
      }

      @Override
      public @Nullable Object get(@Nullable Object key) {
        return call(target, "get", key);
      }

      @Override
      public boolean containsKey(@Nullable Object key) {
        return Boolean.TRUE.equals(call(target, "containsKey", key));
      }

      @Override
      public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        return call(target, "put", key, value);
      }
    };
  }

  private static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
    MethodHandle method =
        METHODS
            .get(target.getClass())
            .computeIfAbsent(name, key -> find(target.getClass(), name, arguments.length));
    return Jdk.call(method.bindTo(target), arguments);
  }

  private static MethodHandle find(Class<?> type, String name, int parameters) {
    try {
      return Jdk.method(type, name, MethodType.genericMethodType(parameters).parameterArray());
    } catch (ReflectiveOperationException e) {
      throw new Refusal(
          "the " + name + " method of " + type.getName() + " is out of reach [GEN622]", e);
    }
  }
}
