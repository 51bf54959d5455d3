package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A mutable list, set or queue. */
final class CollectionCodec extends ContainerCodec {
  CollectionCodec(Class<?> type, Setup setup, Factory factory, Predicate<Class<?>> accepted) {
    super(type, setup, factory, accepted);
  }

  @Override
  void write(Object value, NodeWriter out) throws Exception {
    @Nullable Object[] elements = Inherited.collection(value).toArray();
    setup.write(value, Arrays.asList(elements), out);
    for (Object element : elements) {
      out.reference(element);
    }
  }

  /** Writing a list numbers all objects of the request, which takes as much memory as they do. */
  @Override
  boolean isSurelyUnchanged(Object value, Node before) {
    // Only writing finds the labels of its elements.
    if (Secrecy.isOn() || !(value instanceof List) || setup != Setup.NONE) {
      return false;
    }
    @Nullable Object[] elements = Inherited.collection(value).toArray();
    boolean same = elements.length == before.references();
    for (int i = 0; same && i < elements.length; i++) {
      same = elements[i] == before.get(i);
    }
    return same;
  }

  @Override
  void fill(Object target, Node in) {
    if (isKeyed()) {
      in.budget().chargeKeys(in, setup.references(), 1, placement());
    }
    Collection<@Nullable Object> collection = Inherited.collection(target);
    if (collection.getClass() == ArrayList.class) {
      ArrayList<@Nullable Object> list = (ArrayList<@Nullable Object>) collection;
      list.ensureCapacity(in.references());
      for (int i = 0; i < in.references(); i++) {
        list.add(in.get(i));
      }
      return;
    }
    // One by one, a copy-on-write list would take quadratic time.
    if (collection instanceof List || collection instanceof CopyOnWriteArraySet) {
      collection.addAll(elementsOf(in));
    } else {
      elementsOf(in).forEach(collection::add);
    }
    if (type == Set.class && setup == Setup.NONE && collection.size() < in.references()) {
      throw new Refusal(
          "a view has elements that only its own map tells apart. Pass the map [GEN625]");
    }
  }

  @Override
  void patch(Object target, Node now, Node before) {
    Collection<@Nullable Object> collection = Inherited.collection(target);
    List<@Nullable Object> is = elementsOf(now);
    List<@Nullable Object> was = elementsOf(before);
    if (areSame(is, was)) {
      return;
    }
    if (collection instanceof List) {
      patchList((List<@Nullable Object>) collection, is, was);
    } else if (target instanceof List || target instanceof PriorityQueue) {
      refill(target, now);
    } else if (type == Collection.class) {
      removeByPosition(collection, is, was);
    } else {
      patchMembers(collection, is, was);
      // A different size means that another thread is at work, whose elements must stay.
      if (keepsGivenOrder(target) && collection.size() == is.size() && !areSame(collection, is)) {
        refill(target, now);
      }
    }
  }

  @Override
  boolean isKeyed() {
    return Set.class.isAssignableFrom(type) || setup == Setup.PRIORITY;
  }

  @Override
  void rekey(Object target, Node in) {
    if (target instanceof Set && hasMisplaced(Inherited.collection(target))) {
      refill(target, in);
    }
  }

  private void refill(Object target, Node in) {
    Inherited.collection(target).clear();
    fill(target, in);
  }

  private List<@Nullable Object> elementsOf(Node in) {
    return in.from(setup.references());
  }

  private static void patchList(
      List<@Nullable Object> list, List<@Nullable Object> is, List<@Nullable Object> was) {
    int shared = Math.min(is.size(), was.size());
    if (list instanceof CopyOnWriteArrayList
        && !areSame(is.subList(0, shared), was.subList(0, shared))) {
      list.clear();
      list.addAll(is);
      return;
    }
    ListIterator<@Nullable Object> cursor = list.listIterator();
    for (int i = 0; i < shared; i++) {
      cursor.next();
      if (is.get(i) != was.get(i)) {
        cursor.set(is.get(i));
      }
    }
    if (was.size() > shared) {
      list.subList(shared, was.size()).clear();
    } else if (is.size() > shared) {
      list.addAll(is.subList(shared, is.size()));
    }
  }

  /** A map's values may repeat, and removing the wrong one of them would remove the wrong key. */
  private static void removeByPosition(
      Collection<@Nullable Object> view, List<@Nullable Object> is, List<@Nullable Object> was) {
    BitSet removed = new BitSet();
    int unmatched = is.size();
    for (int i = was.size() - 1; i >= 0; i--) {
      if (unmatched > 0 && was.get(i) == is.get(unmatched - 1)) {
        unmatched--;
      } else {
        removed.set(i);
      }
    }
    if (unmatched > 0 || !areSame(view, was)) {
      patchMembers(view, is, was);
      return;
    }
    Iterator<@Nullable Object> cursor = view.iterator();
    for (int i = 0; i < removed.length(); i++) {
      cursor.next();
      if (removed.get(i)) {
        cursor.remove();
      }
    }
  }

  private static void patchMembers(
      Collection<@Nullable Object> collection,
      List<@Nullable Object> is,
      List<@Nullable Object> was) {
    IdentityHashMap<@Nullable Object, Integer> surplus = surplusOf(was, is);
    collection.removeIf(element -> takeOne(surplus, element, 1));
    for (Object element : is) {
      if (takeOne(surplus, element, -1)) {
        collection.add(element);
      }
    }
  }

  /** How many more times each element was there than it is. */
  static IdentityHashMap<@Nullable Object, Integer> surplusOf(
      List<@Nullable Object> was, List<@Nullable Object> is) {
    IdentityHashMap<@Nullable Object, Integer> surplus = new IdentityHashMap<>();
    was.forEach(element -> surplus.merge(element, 1, Integer::sum));
    is.forEach(element -> surplus.merge(element, -1, Integer::sum));
    return surplus;
  }

  static boolean takeOne(
      IdentityHashMap<@Nullable Object, Integer> surplus, @Nullable Object element, int sign) {
    int count = surplus.getOrDefault(element, 0);
    if (Integer.signum(count) != sign) {
      return false;
    }
    surplus.put(element, count - sign);
    return true;
  }
}
