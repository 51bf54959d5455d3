package dev.genet.internal.codec;

import dev.genet.internal.codec.ValueCodec.Maker;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * The views that Java 21 brought with its sequenced collections. Each refers to what it shows, so
 * changes through it land at the right end. Java 8 can name neither their types nor their methods.
 */
@SuppressWarnings("JdkObsolete")
final class SequencedCodecs {
  private SequencedCodecs() {}

  /** The casts give each lambda the type by which the build decides to keep it. */
  static List<Codec> table() {
    return Arrays.asList(
        reversed(
            LinkedList.class, "$ReverseOrderLinkedListView", base -> (LinkedList<?>) reverse(base)),
        reversed(List.class, ".ReverseOrderListView", base -> (List<?>) reverse(base)),
        reversed(List.class, ".CopyOnWriteArrayList$Reversed", base -> (List<?>) reverse(base)),
        reversed(Deque.class, ".ReverseOrderDequeView", base -> (Deque<?>) reverse(base)),
        reversed(
            SortedSet.class, ".ReverseOrderSortedSetView", base -> (SortedSet<?>) reverse(base)),
        reversed(
            SortedMap.class, ".ReverseOrderSortedMapView", base -> (SortedMap<?, ?>) reverse(base)),
        reversed(Set.class, "ReverseLinkedHashSetView", base -> (Set<?>) reverse(base)),
        reversed(Map.class, "$ReversedLinkedHashMapView", base -> (Map<?, ?>) reverse(base)),
        readOnly(Set.class, base -> (Set<?>) wrap("Set", base)),
        readOnly(Collection.class, base -> (Collection<?>) wrap("Collection", base)),
        readOnly(Map.class, base -> (Map<?, ?>) wrap("Map", base)));
  }

  /** Reversing such a view gives what is behind it. */
  private static <T> Codec reversed(Class<T> type, String end, Maker<T, T> make) {
    return ValueCodec.immutable(
            type, (view, out) -> out.reference(reverse(view)), in -> make.make(in.require(0, type)))
        .around(Layout.Part.WRAPPED)
        .when(c -> c.getName().endsWith(end) || c.getName().endsWith(end + "$Rand"));
  }

  private static <T> Codec readOnly(Class<T> type, Maker<T, T> make) {
    return ValueCodec.immutable(
            type,
            (view, out) -> out.reference(ViewCodecs.behind(view, type)),
            in -> make.make(in.require(0, type)))
        .around(Layout.Part.WRAPPED)
        .when(
            c ->
                type.isAssignableFrom(c)
                    && c.getName().startsWith("java.util.Collections$UnmodifiableSequenced"));
  }

  private static Object reverse(Object base) throws ReflectiveOperationException {
    return sequenced(base instanceof Map ? "Map" : "Collection").getMethod("reversed").invoke(base);
  }

  private static Object wrap(String kind, Object base) throws ReflectiveOperationException {
    return Collections.class
        .getMethod("unmodifiableSequenced" + kind, sequenced(kind))
        .invoke(null, base);
  }

  private static Class<?> sequenced(String kind) {
    try {
      return Class.forName("java.util.Sequenced" + kind);
    } catch (ClassNotFoundException before21) {
      throw new Refusal(
          "a view of a sequenced collection needs Java 21 on both sides. Use JDK 21 or 25 for the"
              + " enclave and the host, or pass a copy [GEN622]");
    }
  }
}
