package dev.genet.internal.codec;

import dev.genet.internal.codec.ValueCodec.Maker;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The collections that the JDK's factory methods return, whose classes are private. The first codec
 * that fits is used, so the order here matters.
 */
@SuppressWarnings({"unchecked", "rawtypes", "JdkObsolete"})
final class ViewCodecs {
  private static final String FROZEN = "java.util.ImmutableCollections$";

  @KeptWhen(KeptWhen.Need.RESULT_ENTERS)
  private interface Empty<T> {
    T make(@Nullable Comparator order);
  }

  private ViewCodecs() {}

  static List<Codec> table() {
    List<Codec> table = new ArrayList<>();
    Collections.addAll(
        table,
        ValueCodec.constant(List.class, Collections.emptyList()),
        ValueCodec.constant(Set.class, Collections.emptySet()),
        ValueCodec.constant(Map.class, Collections.emptyMap()),
        ValueCodec.immutable(
                List.class,
                (one, out) -> out.reference(one.get(0)),
                in -> Collections.singletonList(in.get(0)))
            .when(Collections.singletonList(0).getClass()::equals),
        ValueCodec.immutable(
                Set.class,
                (one, out) -> out.reference(one.iterator().next()),
                in -> Collections.singleton(in.get(0)))
            .when(Collections.singleton(0).getClass()::equals),
        ValueCodec.immutable(
                Map.class,
                (one, out) -> {
                  out.reference(one.keySet().iterator().next());
                  out.reference(one.values().iterator().next());
                },
                in -> Collections.singletonMap(in.get(0), in.get(1)))
            .when(Collections.singletonMap(0, 0).getClass()::equals),
        ValueCodec.immutable(
                List.class,
                ViewCodecs::writeCopies,
                in -> Collections.nCopies(in.data.getCount(), in.get(0)))
            .when(Collections.nCopies(0, 0).getClass()::equals),
        new FrozenCodec(List.class, FROZEN),
        new FrozenCodec(Set.class, FROZEN),
        new FrozenCodec(Map.class, FROZEN),
        ValueCodec.immutable(
                List.class,
                (list, out) -> out.reference(arrayBehind(list)),
                in -> Arrays.asList(in.require(0, Object[].class)))
            .around(Layout.Part.ARRAY)
            .when(Arrays.asList().getClass()::equals));
    readOnly(table, NavigableSet.class, Collections::unmodifiableNavigableSet);
    readOnly(table, SortedSet.class, Collections::unmodifiableSortedSet);
    readOnly(table, Set.class, Collections::unmodifiableSet);
    readOnly(table, List.class, Collections::unmodifiableList);
    readOnly(table, Collection.class, Collections::unmodifiableCollection);
    readOnly(table, NavigableMap.class, Collections::unmodifiableNavigableMap);
    readOnly(table, SortedMap.class, Collections::unmodifiableSortedMap);
    readOnly(table, Map.class, Collections::unmodifiableMap);
    live(table, NavigableSet.class, TreeSet::new, Collections::synchronizedNavigableSet);
    live(table, SortedSet.class, TreeSet::new, Collections::synchronizedSortedSet);
    wrapper(table, Set.class, "SynchronizedSet", inner -> Collections.synchronizedSet((Set) inner));
    wrapper(table, Set.class, "SetFromMap", inner -> Collections.newSetFromMap((Map) inner));
    live(table, Set.class, unsorted -> new LinkedHashSet<>(), set -> set);
    live(table, List.class, unsorted -> new ArrayList<>(), Collections::synchronizedList);
    live(table, Queue.class, unsorted -> new LinkedList<>(), queue -> queue);
    live(
        table,
        Collection.class,
        unsorted -> new ArrayList<>(),
        Collections::synchronizedCollection);
    live(table, NavigableMap.class, TreeMap::new, Collections::synchronizedNavigableMap);
    live(table, SortedMap.class, TreeMap::new, Collections::synchronizedSortedMap);
    wrapper(table, Map.class, "SynchronizedMap", inner -> Collections.synchronizedMap((Map) inner));
    live(table, Map.class, unsorted -> new LinkedHashMap<>(), map -> map);
    return table;
  }

  /** Refers to what it wraps, so that it goes on showing changes to that. */
  private static <T> void readOnly(List<Codec> table, Class<T> type, Maker<T, T> wrap) {
    table.add(
        ValueCodec.immutable(
                type,
                (view, out) -> out.reference(behind(view, type)),
                in -> wrap.make(in.require(0, type)))
            .around(Layout.Part.WRAPPED)
            .when(c -> type.isAssignableFrom(c) && isReadOnly(c.getName())));
  }

  /** Read and changed through the wrapper, which may lock, but rebuilt around the same class. */
  private static void wrapper(
      List<Codec> table, Class<?> type, String simpleName, Maker<Object, Object> wrap) {
    table.add(
        ContainerCodec.of(
            type,
            Setup.WRAPPED,
            arguments -> wrap.make(arguments[0]),
            c -> c.getName().equals("java.util.Collections$" + simpleName)));
  }

  /** A sublist, key set or locked wrapper crosses as a copy, whose changes go back through it. */
  private static <T> void live(List<Codec> table, Class<T> type, Empty<T> empty, Maker<T, T> lock) {
    boolean sorted =
        SortedSet.class.isAssignableFrom(type) || SortedMap.class.isAssignableFrom(type);
    Setup setup = sorted ? Setup.SORTED : Setup.NONE;
    ContainerCodec.Factory plain =
        arguments -> empty.make(sorted ? (Comparator) arguments[0] : null);
    Predicate<Class<?>> view =
        c ->
            type.isAssignableFrom(c)
                && !Modifier.isPublic(c.getModifiers())
                && c.getName().startsWith("java.util.")
                && c.getName().contains("$")
                && !c.getName().endsWith("$AsLIFOQueue");
    table.add(
        ContainerCodec.of(
            type,
            setup,
            arguments -> lock.make(type.cast(plain.make(arguments))),
            view.and(c -> c.getName().startsWith("java.util.Collections$Synchronized"))));
    table.add(ContainerCodec.of(type, setup, plain, view));
  }

  private static boolean isReadOnly(String className) {
    return className.startsWith("java.util.Collections$Unmodifiable")
        || className.startsWith("java.util.Collections$Empty");
  }

  private static void writeCopies(List<?> copies, NodeWriter out) {
    out.data().putCount(copies.size());
    out.reference(copies.isEmpty() ? null : copies.get(0));
  }

  private static Object arrayBehind(List<?> list) {
    Object array = Probes.wrappedBy(list, Object[].class);
    return array != null ? array : list.toArray();
  }

  static Object behind(Object view, Class<?> type) {
    String name = view.getClass().getName();
    if (name.contains("$Unmodifiable") && !name.endsWith("EntrySet")) {
      Object wrapped = Probes.wrappedBy(view, type);
      if (wrapped != null) {
        return wrapped;
      }
    }
    if (view instanceof Map) {
      return view instanceof SortedMap
          ? new TreeMap<>((SortedMap) view)
          : new LinkedHashMap<>((Map) view);
    }
    if (view instanceof Set) {
      return view instanceof SortedSet
          ? new TreeSet<>((SortedSet) view)
          : new LinkedHashSet<>((Set) view);
    }
    return new ArrayList<>((Collection) view);
  }
}
