package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.lang.ref.ReferenceQueue;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The objects that crossed in the middle of a call, as new parts of its input or as linked results
 * of callbacks. They are held weakly, since a long call may go through any number.
 */
final class AttachedObjects {
  private final Map<Integer, Link> byNumber = new HashMap<>();
  private final Map<Integer, Link> byHash = new HashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private int count;

  /** From 1 on. */
  int nextNumber() {
    if (count == Integer.MAX_VALUE) {
      throw Refusal.overObjectLimit(count);
    }
    return ++count;
  }

  @Nullable Link numbered(int number) {
    return byNumber.get(number);
  }

  @Nullable Link of(Object object) {
    Link link = byHash.isEmpty() ? null : byHash.get(System.identityHashCode(object));
    while (link != null && link.get() != object) {
      link = link.next;
    }
    return link;
  }

  Link add(Object object, int number, int type, int limit) {
    for (Object gone = dropped.poll(); gone != null; gone = dropped.poll()) {
      remove((Link) gone);
    }
    Link earlier = byNumber.get(number);
    if (earlier != null) {
      remove(earlier);
    } else if (byNumber.size() >= limit) {
      throw Refusal.overObjectLimit(limit);
    }
    // The other side may still name an older link of this object, which keeps its number.
    Link older = of(object);
    if (older != null) {
      unchain(older);
    }
    Link link = new Link(object, Link.ATTACHED, number, type, dropped);
    link.next = byHash.put(link.hash, link);
    byNumber.put(number, link);
    return link;
  }

  private void remove(Link link) {
    byNumber.remove(link.number, link);
    unchain(link);
  }

  private void unchain(Link link) {
    Link first = byHash.get(link.hash);
    if (first == link && link.next == null) {
      byHash.remove(link.hash);
    } else if (first == link) {
      byHash.put(link.hash, link.next);
    }
    for (Link before = first; before != null; before = before.next) {
      if (before.next == link) {
        before.next = link.next;
      }
    }
  }
}
