package dev.genet.internal.codec;

import dev.genet.internal.wire.ThreadSafety;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * On the host: changes one of the JDK's lock-free objects by its own atomic operations, each of
 * which fails if another thread was quicker. It notes how to take back each that succeeded.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
final class ConcurrentPatch {
  private final Deque<Runnable> undoing;

  ConcurrentPatch(Deque<Runnable> undoing) {
    this.undoing = undoing;
  }

  /** Not a subclass, whose overrides must not run, nor a view. */
  static boolean suits(Object target, Codec codec) {
    return ThreadSafety.of(target.getClass()) == ThreadSafety.LOCK_FREE
        && (codec.type == target.getClass() || target.getClass().getName().endsWith("$SetFromMap"))
        && !(codec instanceof ObjectCodec);
  }

  /** Returns false if it met another thread's change. */
  boolean apply(Object target, Codec codec, Node now, Node before) {
    if (!(codec instanceof ContainerCodec)) {
      return exchange(target, now, before);
    }
    int first = ((ContainerCodec) codec).setup.references();
    List<@Nullable Object> is = now.from(first);
    List<@Nullable Object> was = before.from(first);
    if (target instanceof ConcurrentMap) {
      return patchMap((ConcurrentMap) target, is, was);
    } else if (target instanceof CopyOnWriteArrayList) {
      return patchList((List) target, is, was);
    }
    return (target instanceof Set || target instanceof PriorityBlockingQueue)
        ? patchMembers((Collection) target, is, was)
        : patchQueue((Queue) target, is, was);
  }

  private boolean exchange(Object target, Node now, Node before) {
    if (target instanceof AtomicReference) {
      AtomicReference<@Nullable Object> cell = (AtomicReference) target;
      Object is = now.get(0);
      Object was = before.get(0);
      return did(cell.compareAndSet(was, is), () -> cell.compareAndSet(is, was));
    }
    long is = now.data.getFixed(now.data.remaining());
    long was = before.data.getFixed(before.data.remaining());
    if (target instanceof LongAdder) {
      ((LongAdder) target).add(is - was);
      return did(true, () -> ((LongAdder) target).add(was - is));
    }
    return did(compareAndSet(target, was, is), () -> compareAndSet(target, is, was));
  }

  private static boolean compareAndSet(Object cell, long expected, long value) {
    if (cell instanceof AtomicBoolean) {
      return ((AtomicBoolean) cell).compareAndSet(expected != 0, value != 0);
    }
    return cell instanceof AtomicInteger
        ? ((AtomicInteger) cell).compareAndSet((int) expected, (int) value)
        : ((AtomicLong) cell).compareAndSet(expected, value);
  }

  private boolean patchMap(
      ConcurrentMap<Object, Object> map,
      List<@Nullable Object> now,
      List<@Nullable Object> before) {
    Map<Object, Object> is = entriesOf(now);
    Map<Object, Object> was = entriesOf(before);
    List<Object> moved = new ArrayList<>();
    for (Map.Entry<Object, Object> entry : was.entrySet()) {
      Object key = entry.getKey();
      Object old = entry.getValue();
      Object value = is.get(key);
      if (value == null) {
        if (!did(map.remove(key, old) || removeMoved(map, key), () -> map.putIfAbsent(key, old))) {
          return false;
        }
      } else if (value != old
          && !did(map.replace(key, old, value), () -> map.replace(key, value, old))) {
        if (!did(removeMoved(map, key), () -> map.putIfAbsent(key, old))) {
          return false;
        }
        moved.add(key);
      }
    }
    moved.forEach(was::remove);
    for (int i = 0; i < now.size(); i += 2) {
      Object key = now.get(i);
      Object value = now.get(i + 1);
      if (!was.containsKey(key)
          && !did(map.putIfAbsent(key, value) == null, () -> map.remove(key, value))) {
        return false;
      }
    }
    return true;
  }

  /** A key that the callee changed is no longer found by its hash or its order. */
  private static boolean removeMoved(Map<Object, Object> map, Object key) {
    return !map.containsKey(key) && map.keySet().removeIf(present -> present == key);
  }

  private boolean patchMembers(
      Collection<@Nullable Object> members, List<@Nullable Object> is, List<@Nullable Object> was) {
    IdentityHashMap<@Nullable Object, Integer> surplus = CollectionCodec.surplusOf(was, is);
    for (Object element : was) {
      if (CollectionCodec.takeOne(surplus, element, 1)
          && !did(
              members.remove(element) || members.removeIf(present -> present == element),
              () -> members.add(element))) {
        return false;
      }
    }
    for (Object element : is) {
      if (CollectionCodec.takeOne(surplus, element, -1)
          && !did(members.add(element), () -> members.remove(element))) {
        return false;
      }
    }
    return true;
  }

  /** Takes from the head as few as it must, and appends the rest. */
  private boolean patchQueue(
      Queue<@Nullable Object> queue, List<@Nullable Object> is, List<@Nullable Object> was) {
    int taken = Math.max(0, was.size() - is.size());
    while (!ContainerCodec.areSame(
        was.subList(taken, was.size()), is.subList(0, was.size() - taken))) {
      taken++;
    }
    for (int i = 0; i < taken; i++) {
      // What goes back to a queue without a second end should at least keep its own order.
      Object element = was.get(i);
      if (!queue.remove(element)) {
        return false;
      } else if (queue instanceof Deque) {
        undoing.push(() -> ((Deque) queue).offerFirst(element));
      } else {
        undoing.addLast(() -> queue.offer(element));
      }
    }
    for (Object element : is.subList(was.size() - taken, is.size())) {
      if (!did(queue.offer(element), () -> queue.remove(element))) {
        return false;
      }
    }
    return true;
  }

  /** A sublist throws once the list has changed by any other way than through it. */
  private boolean patchList(
      List<@Nullable Object> list, List<@Nullable Object> is, List<@Nullable Object> was) {
    int shared = Math.min(is.size(), was.size());
    int head = 0;
    while (head < shared && is.get(head) == was.get(head)) {
      head++;
    }
    int tail = 0;
    while (head + tail < shared && is.get(is.size() - 1 - tail) == was.get(was.size() - 1 - tail)) {
      tail++;
    }
    try {
      List<@Nullable Object> changed = list.subList(head, was.size() - tail);
      if (!ContainerCodec.areSame(list, was)) {
        return false;
      }
      List<@Nullable Object> old = was.subList(head, was.size() - tail);
      undoing.push(() -> replace(changed, old));
      replace(changed, is.subList(head, is.size() - tail));
      return true;
    } catch (ConcurrentModificationException | IndexOutOfBoundsException e) {
      return false;
    }
  }

  private static void replace(List<@Nullable Object> part, List<@Nullable Object> elements) {
    int shared = Math.min(part.size(), elements.size());
    if (shared > 0) {
      Iterator<@Nullable Object> next = elements.iterator();
      part.replaceAll(old -> next.hasNext() ? next.next() : old);
    }
    if (part.size() > shared) {
      part.subList(shared, part.size()).clear();
    } else if (elements.size() > shared) {
      part.addAll(elements.subList(shared, elements.size()));
    }
  }

  private static Map<Object, Object> entriesOf(List<@Nullable Object> keysAndValues) {
    IdentityHashMap entries = new IdentityHashMap();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      entries.put(keysAndValues.get(i), keysAndValues.get(i + 1));
    }
    return entries;
  }

  private boolean did(boolean succeeded, Runnable undo) {
    if (succeeded) {
      undoing.push(undo);
    }
    return succeeded;
  }
}
