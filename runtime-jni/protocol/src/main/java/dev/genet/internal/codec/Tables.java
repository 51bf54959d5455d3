package dev.genet.internal.codec;

import dev.genet.internal.wire.Traits;
import dev.genet.internal.wire.Traits.Role;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks and refills a library's map or collection through the JDK's interfaces. */
@SuppressWarnings("unchecked")
final class Tables {
  private Tables() {}

  static boolean isContainer(Object object) {
    return object instanceof Map || object instanceof Collection;
  }

  static Collection<@Nullable Object> keysOf(Object container) {
    return container instanceof Map
        ? ((Map<@Nullable Object, ?>) container).keySet()
        : (Collection<@Nullable Object>) container;
  }

  /** Its elements, or its keys and values in turn. */
  static List<@Nullable Object> contentsOf(Object container, Budget budget) {
    List<@Nullable Object> contents = new ArrayList<>();
    if (container instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) container).entrySet()) {
        budget.chargeMending(1);
        contents.add(entry.getKey());
        contents.add(entry.getValue());
      }
    } else {
      for (Object element : (Collection<?>) container) {
        // A multiset repeats an element any number of times.
        if (container instanceof List
            || contents.isEmpty()
            || contents.get(contents.size() - 1) != element) {
          budget.chargeMending(1);
          contents.add(element);
        } else {
          budget.chargeStep();
        }
      }
    }
    return contents;
  }

  /** An application's map may do without the methods that it never calls. */
  static boolean canBeListed(Object container, FieldRoles roles) throws IllegalAccessException {
    Field[] views = roles.fields(Role.VIEW);
    @Nullable Object[] before = FieldRoles.read(views, container);
    try {
      return keysOf(container).iterator() != null;
    } catch (UnsupportedOperationException | NullPointerException notImplemented) {
      return false;
    } finally {
      FieldRoles.write(views, container, before);
    }
  }

  /** Whether it finds each of its keys. It is left without the views that asking made. */
  static boolean findsItsKeys(Object container, FieldRoles roles, Budget budget)
      throws IllegalAccessException {
    Field[] views = roles.fields(Role.VIEW);
    @Nullable Object[] before = FieldRoles.read(views, container);
    try {
      Object previous = container;
      int hash = 0;
      boolean byGet = roles.traits.has(Traits.FINDS_BY_GET);
      for (Object key : keysOf(container)) {
        budget.chargeStep();
        if (key != previous && !finds(container, key, byGet)) {
          return false;
        }
        hash += container instanceof Set ? Objects.hashCode(key) : 0;
        previous = key;
      }
      // The keys may be in the right slots by luck, with their sum kept from the other side.
      return !(container instanceof Set)
          || !roles.traits.has(Traits.IMMUTABLE)
          || roles.traits.has(Traits.BY_IDENTITY)
          || hash == container.hashCode();
    } finally {
      FieldRoles.write(views, container, before);
    }
  }

  /** Takes all out and puts it back, in the same order. Returns whether the container let it. */
  static boolean refill(Object container, FieldRoles roles, List<@Nullable Object> contents)
      throws IllegalAccessException {
    int step = container instanceof Map ? 2 : 1;
    int size = keysOf(container).size();
    Field[] counters = roles.fields(Role.COUNTER);
    @Nullable Object[] counts = FieldRoles.read(counters, container);
    if (size * step != contents.size() || !(clear(container) || blank(container, roles, size))) {
      return false;
    }
    for (int i = 0; i < contents.size(); i += step) {
      if (container instanceof Map) {
        ((Map<@Nullable Object, @Nullable Object>) container)
            .put(contents.get(i), contents.get(i + 1));
      } else {
        keysOf(container).add(contents.get(i));
      }
    }
    boolean whole = keysOf(container).size() == size;
    FieldRoles.write(counters, container, counts);
    return whole;
  }

  /** What the JDK's abstract classes answer by searching all entries says nothing of the slots. */
  private static boolean finds(Object container, @Nullable Object key, boolean byGet) {
    if (!(container instanceof Map)) {
      return keysOf(container).contains(key);
    }
    Map<?, ?> map = (Map<?, ?>) container;
    return byGet ? map.get(key) != null || isMappedToNull(map, key) : map.containsKey(key);
  }

  private static boolean isMappedToNull(Map<?, ?> map, @Nullable Object key) {
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (entry.getKey() == key) {
        return entry.getValue() == null;
      }
    }
    return false;
  }

  /** The JDK's own {@code clear} removes keys one by one, which needs a table that finds them. */
  private static boolean clear(Object container) {
    if (FieldRoles.inherited(container.getClass(), "clear", 0) == null) {
      return false;
    } else if (container instanceof Map) {
      ((Map<?, ?>) container).clear();
    } else {
      keysOf(container).clear();
    }
    return keysOf(container).isEmpty();
  }

  /** Empties a table that has no method for it. */
  private static boolean blank(Object container, FieldRoles roles, int size)
      throws IllegalAccessException {
    for (Field field : roles.fields(Role.SLOTS)) {
      field.set(container, blankSlots(field.get(container)));
    }
    for (Field field : roles.fields(Role.SIZE)) {
      if (field.getInt(container) == size) {
        field.setInt(container, 0);
      }
    }
    return !keysOf(container).iterator().hasNext();
  }

  private static @Nullable Object blankSlots(@Nullable Object slots) {
    if (slots instanceof ArrayList) {
      List<@Nullable Object> blank = new ArrayList<>();
      for (Object bucket : (List<?>) slots) {
        blank.add(blankBucket(bucket));
      }
      return blank;
    } else if (slots == null || !slots.getClass().isArray()) {
      return slots;
    }
    Object blank = Array.newInstance(slots.getClass().getComponentType(), Array.getLength(slots));
    for (int i = 0; slots instanceof Object[] && i < Array.getLength(slots); i++) {
      ((@Nullable Object[]) blank)[i] = blankBucket(((Object[]) slots)[i]);
    }
    return blank;
  }

  @SuppressWarnings("JdkObsolete")
  private static @Nullable Object blankBucket(@Nullable Object bucket) {
    return bucket instanceof LinkedList
        ? new LinkedList<>()
        : bucket instanceof ArrayList ? new ArrayList<>() : null;
  }
}
