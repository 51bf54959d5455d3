package dev.genet.internal.codec;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A mutable map. Its references are keys and values in turn. */
final class MapCodec extends ContainerCodec {
  MapCodec(Class<?> type, Setup setup, Factory factory, Predicate<Class<?>> accepted) {
    super(type, setup, factory, accepted);
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    Keys keys = new Keys();
    // Unlike an iterator, forEach holds the lock of a synchronized map.
    Inherited.map(value).forEach(keys);
    if (type == Hashtable.class) {
      // It walks each bucket from the newest entry to the oldest.
      keys.reverse();
    }
    setup.write(value, keys, out);
    for (int i = 0; i < keys.count; i++) {
      out.reference(keys.withValues[i]);
    }
  }

  @Override
  void fill(Object target, Node in) {
    in.budget().chargeKeys(in, setup.references(), 2, placement());
    Map<@Nullable Object, @Nullable Object> map = Inherited.map(target);
    for (int i = setup.references(); i < in.references(); i += 2) {
      map.put(in.get(i), in.get(i + 1));
    }
  }

  @Override
  void patch(Object target, Node now, Node before) {
    // Only a subclass's fields may have changed.
    if (areSame(now.from(0), before.from(0))) {
      return;
    }
    Map<@Nullable Object, @Nullable Object> map = Inherited.map(target);
    IdentityHashMap<@Nullable Object, @Nullable Object> is = entriesOf(now);
    IdentityHashMap<@Nullable Object, @Nullable Object> was = entriesOf(before);
    map.keySet().removeIf(key -> was.containsKey(key) && !is.containsKey(key));
    List<@Nullable Object> keys = new ArrayList<>();
    for (int i = setup.references(); i < now.references(); i += 2) {
      Object key = now.get(i);
      keys.add(key);
      if (!was.containsKey(key) || was.get(key) != is.get(key)) {
        map.put(key, is.get(key));
      }
    }
    if ((keepsGivenOrder(target) || wrapsAccessOrder(now)) && !areSame(map.keySet(), keys)) {
      map.clear();
      fill(target, now);
    }
  }

  /** Whether a node is a map that a mere lookup changes. */
  static boolean isInAccessOrder(Graph graph, int number) {
    Codec whole = graph.codec(number);
    Codec codec = whole instanceof ObjectCodec ? ((ObjectCodec) whole).base : whole;
    if (!(codec instanceof MapCodec)) {
      return false;
    }
    MapCodec map = (MapCodec) codec;
    Node in = graph.node(number);
    return map.setup == Setup.LINKED_MAP ? endsInTrue(in) : map.wrapsAccessOrder(in);
  }

  private boolean wrapsAccessOrder(Node in) {
    return setup == Setup.WRAPPED
        && JdkCodecs.numbered(in.data.getCount()).type == LinkedHashMap.class
        && endsInTrue(in);
  }

  private static boolean endsInTrue(Node in) {
    in.data.skip(in.data.remaining() - 1);
    return in.data.getBoolean();
  }

  @Override
  boolean isKeyed() {
    return true;
  }

  @Override
  void rekey(Object target, Node in) {
    Map<@Nullable Object, @Nullable Object> map = Inherited.map(target);
    if (hasMisplaced(map.keySet())) {
      map.clear();
      fill(target, in);
    }
  }

  /** A snapshot of a map's keys, which also holds its values. */
  private static final class Keys extends AbstractList<@Nullable Object>
      implements BiConsumer<@Nullable Object, @Nullable Object> {
    @Nullable Object[] withValues = new Object[4];
    int count;

    @Override
    public void accept(@Nullable Object key, @Nullable Object value) {
      if (count == withValues.length) {
        withValues = Arrays.copyOf(withValues, 2 * count);
      }
      withValues[count++] = key;
      withValues[count++] = value;
    }

    @Override
    public @Nullable Object get(int index) {
      return withValues[2 * index];
    }

    @Override
    public int size() {
      return count / 2;
    }

    void reverse() {
      List<@Nullable Object> all = Arrays.asList(withValues).subList(0, count);
      Collections.reverse(all);
      for (int i = 0; i < count; i += 2) {
        Collections.swap(all, i, i + 1);
      }
    }
  }

  private IdentityHashMap<@Nullable Object, @Nullable Object> entriesOf(Node in) {
    IdentityHashMap<@Nullable Object, @Nullable Object> entries = new IdentityHashMap<>();
    for (int i = setup.references(); i < in.references(); i += 2) {
      entries.put(in.get(i), in.get(i + 1));
    }
    return entries;
  }
}
