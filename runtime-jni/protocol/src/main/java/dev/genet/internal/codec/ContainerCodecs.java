package dev.genet.internal.codec;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Properties;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.WeakHashMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;

/** The JDK's public collections and maps. */
@SuppressWarnings({"unchecked", "rawtypes"})
final class ContainerCodecs {
  private ContainerCodecs() {}

  static List<Codec> table() {
    return Arrays.asList(
        // The commonest are made without reflection.
        ContainerCodec.of(
            ArrayList.class, Setup.NONE, none -> new ArrayList<>(), ArrayList.class::equals),
        ContainerCodec.of(LinkedList.class, Setup.NONE),
        ContainerCodec.of(Vector.class, Setup.NONE),
        ContainerCodec.of(Stack.class, Setup.NONE),
        ContainerCodec.of(ArrayDeque.class, Setup.NONE),
        ContainerCodec.of(PriorityQueue.class, Setup.PRIORITY),
        ContainerCodec.of(HashSet.class, Setup.HASHED),
        ContainerCodec.of(LinkedHashSet.class, Setup.NONE),
        ContainerCodec.of(TreeSet.class, Setup.SORTED),
        ContainerCodec.of(
            HashMap.class,
            Setup.HASHED,
            table -> new HashMap<>((Integer) Objects.requireNonNull(table[0])),
            HashMap.class::equals),
        ContainerCodec.of(LinkedHashMap.class, Setup.LINKED_MAP),
        ContainerCodec.of(TreeMap.class, Setup.SORTED),
        ContainerCodec.of(EnumMap.class, Setup.ENUM_KEYS),
        ContainerCodec.of(IdentityHashMap.class, Setup.NONE),
        ContainerCodec.of(WeakHashMap.class, Setup.NONE),
        ContainerCodec.of(Hashtable.class, Setup.HASHTABLE),
        ContainerCodec.of(Properties.class, Setup.DEFAULTS),
        ContainerCodec.of(CopyOnWriteArrayList.class, Setup.NONE),
        ContainerCodec.of(CopyOnWriteArraySet.class, Setup.NONE),
        ContainerCodec.of(ConcurrentLinkedQueue.class, Setup.NONE),
        ContainerCodec.of(ConcurrentLinkedDeque.class, Setup.NONE),
        ContainerCodec.of(ConcurrentHashMap.class, Setup.CONCURRENT_HASHED),
        ContainerCodec.of(ConcurrentSkipListMap.class, Setup.SORTED),
        ContainerCodec.of(ConcurrentSkipListSet.class, Setup.SORTED),
        ContainerCodec.of(ArrayBlockingQueue.class, Setup.BOUNDED),
        ContainerCodec.of(LinkedBlockingQueue.class, Setup.BOUNDED),
        ContainerCodec.of(LinkedBlockingDeque.class, Setup.BOUNDED),
        ContainerCodec.of(PriorityBlockingQueue.class, Setup.PRIORITY),
        ContainerCodec.of(
            EnumSet.class,
            Setup.ENUM_KEYS,
            arguments -> EnumSet.noneOf((Class) Objects.requireNonNull(arguments[0])),
            EnumSet.class::isAssignableFrom),
        ContainerCodec.of(
            ConcurrentHashMap.KeySetView.class,
            Setup.CONCURRENT_HASHED,
            arguments ->
                ConcurrentHashMap.newKeySet((Integer) Objects.requireNonNull(arguments[0])),
            ConcurrentHashMap.KeySetView.class::equals));
  }
}
