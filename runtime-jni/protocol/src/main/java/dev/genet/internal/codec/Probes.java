package dev.genet.internal.codec;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Learns through public API what the JDK's containers have no getter for. */
final class Probes {
  private Probes() {}

  /** Reads the eldest entry of a clone, and looks whether that moved it. */
  @SuppressWarnings("NonApiType")
  static boolean isInAccessOrder(LinkedHashMap<?, ?> map) {
    Map<@Nullable Object, @Nullable Object> copy = Inherited.map(Inherited.cloneOf(map));
    for (int spare = 0; spare < 2 && copy.size() < 2; spare++) {
      copy.put(new Object(), null);
    }
    if (copy.size() < 2) {
      return false;
    }
    Object eldest = copy.keySet().iterator().next();
    Object unused = copy.get(eldest);
    return copy.keySet().iterator().next() != eldest;
  }

  static Class<?> enumOf(Object enumSetOrMap, Iterable<?> keys) throws IOException {
    Iterator<?> present = keys.iterator();
    if (present.hasNext()) {
      return ((Enum<?>) present.next()).getDeclaringClass();
    }
    List<Class<?>> enums = new ArrayList<>();
    new ObjectOutputStream(new ByteArrayOutputStream()) {
      @Override
      protected void annotateClass(Class<?> type) {
        if (type.isEnum()) {
          enums.add(type);
        }
      }
    }.writeObject(enumSetOrMap);
    return enums.get(0);
  }

  /** Returns the first of a wrapper's parts that has the type, as serialization would meet it. */
  static @Nullable Object wrappedBy(Object wrapper, Class<?> type) {
    List<Object> met = new ArrayList<>();
    try {
      new ObjectOutputStream(new ByteArrayOutputStream()) {
        {
          enableReplaceObject(true);
        }

        @Override
        protected @Nullable Object replaceObject(Object part) {
          met.add(part);
          return met.size() == 1 ? part : null;
        }
      }.writeObject(wrapper);
    } catch (IOException notSerializable) {
      return null;
    }
    return met.size() > 1 && type.isInstance(met.get(1)) ? met.get(1) : null;
  }
}
