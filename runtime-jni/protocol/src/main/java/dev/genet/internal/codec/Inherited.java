package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Method;
import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An object as its JDK superclass sees it. A subclass's overrides already ran when the elements
 * went in, and must not run again on the copy. Only a method handle gets around an override from
 * outside its class, so one is used where there is an override, and nowhere else.
 */
@SuppressWarnings("unchecked")
public final class Inherited {
  /** For the build: the methods that codecs call on a container. */
  public static final List<String> OF_CONTAINERS =
      names("iterator size add contains clear entrySet get containsKey put clone");

  /** The same for a map entry. */
  public static final List<String> OF_ENTRIES = names("getKey getValue setValue");

  /** The same for an exception, besides {@link JdkCodecs#gettersOf}. */
  public static final List<String> OF_EXCEPTIONS = names("getCause initCause");

  // These hold only the JDK's objects. A container's class may outlive the application that has
  // this
  // runtime, and would keep that application's class loader.
  private static final ClassValue<Map<String, MethodHandle>> HANDLES = new ByName<>();

  /** The names of the application's own methods. */
  private static final ClassValue<Map<String, Boolean>> DECLARED = new ByName<>();

  private static final class ByName<V> extends ClassValue<Map<String, V>> {
    @Override
    protected Map<String, V> computeValue(Class<?> type) {
      return new ConcurrentHashMap<>();
    }
  }

  private Inherited() {}

  /** Comes before any codec gets an instance of the class. */
  static void noteMethods(Class<?> type, Set<String> declared) {
    Map<String, Boolean> known = DECLARED.get(type);
    for (String name : declared) {
      known.put(name, true);
    }
  }

  /** The same, by reflection. */
  static void findMethods(Class<?> type) {
    Set<String> declared = new HashSet<>();
    for (Method method : type.getMethods()) {
      if (!Jdk.owns(method.getDeclaringClass())) {
        declared.add(method.getName());
      }
    }
    noteMethods(type, declared);
  }

  static boolean isOverridden(Object target, String name) {
    return !Jdk.owns(target.getClass()) && DECLARED.get(target.getClass()).containsKey(name);
  }

  static Collection<@Nullable Object> collection(Object target) {
    Collection<@Nullable Object> own = (Collection<@Nullable Object>) target;
    if (Jdk.owns(target.getClass())) {
      return own;
    }
    return new AbstractCollection<@Nullable Object>() {
      @Override
      public Iterator<@Nullable Object> iterator() {
        return isOverridden(own, "iterator")
            ? (Iterator<@Nullable Object>) Objects.requireNonNull(call(own, "iterator"))
            : own.iterator();
      }

      @Override
      public int size() {
        return isOverridden(own, "size")
            ? (Integer) Objects.requireNonNull(call(own, "size"))
            : own.size();
      }

      @Override
      public boolean add(@Nullable Object element) {
        return isOverridden(own, "add")
            ? Boolean.TRUE.equals(call(own, "add", element))
            : own.add(element);
      }

      @Override
      public boolean contains(@Nullable Object element) {
        return isOverridden(own, "contains")
            ? Boolean.TRUE.equals(call(own, "contains", element))
            : own.contains(element);
      }

      @Override
      public void clear() {
        if (isOverridden(own, "clear")) {
          call(own, "clear");
        } else {
          own.clear();
        }
      }
    };
  }

  static Map<@Nullable Object, @Nullable Object> map(Object target) {
    Map<@Nullable Object, @Nullable Object> own = (Map<@Nullable Object, @Nullable Object>) target;
    if (Jdk.owns(target.getClass())) {
      return own;
    }
    return new AbstractMap<@Nullable Object, @Nullable Object>() {
      @Override
      public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
        return isOverridden(own, "entrySet")
            ? (Set<Map.Entry<@Nullable Object, @Nullable Object>>)
                Objects.requireNonNull(call(own, "entrySet"))
            : own.entrySet();
      }

      @Override
      public @Nullable Object get(@Nullable Object key) {
        return isOverridden(own, "get") ? call(own, "get", key) : own.get(key);
      }

      @Override
      public boolean containsKey(@Nullable Object key) {
        return isOverridden(own, "containsKey")
            ? Boolean.TRUE.equals(call(own, "containsKey", key))
            : own.containsKey(key);
      }

      @Override
      public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        return isOverridden(own, "put") ? call(own, "put", key, value) : own.put(key, value);
      }
    };
  }

  static Object cloneOf(Map<?, ?> hashMap) {
    return isOverridden(hashMap, "clone")
        ? Objects.requireNonNull(call(hashMap, "clone"))
        : ((HashMap<?, ?>) hashMap).clone();
  }

  /** Calls the JDK's implementation of a method that {@link #isOverridden}. */
  static @Nullable Object call(Object target, String name, @Nullable Object... arguments) {
    MethodHandle method =
        HANDLES
            .get(target.getClass())
            .computeIfAbsent(name, key -> find(target.getClass(), name, arguments.length));
    return Jdk.call(method.bindTo(target), arguments);
  }

  private static MethodHandle find(Class<?> type, String name, int count) {
    StackRoom.require();
    Class<?>[] parameters = new Class<?>[count];
    Arrays.fill(parameters, name.equals("initCause") ? Throwable.class : Object.class);
    try {
      return Jdk.method(type, name, parameters);
    } catch (ReflectiveOperationException e) {
      throw new Refusal(
          "the " + name + " method of " + type.getName() + " is out of reach [GEN622]", e);
    }
  }

  private static List<String> names(String list) {
    return Collections.unmodifiableList(Arrays.asList(list.split(" ", -1)));
  }
}
