package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Point;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A write to one copy of an object, and a later read of another copy that misses it. */
record Conflict(Access write, Access read) {
  /**
   * {@code others} are the accesses to the other copy. One that replaces the value is a barrier.
   */
  static @Nullable Conflict after(
      Access write, List<Access> others, Set<Point> barriers, Order order) {
    List<Access> same = others.stream().filter(other -> other.key().equals(write.key())).toList();
    Set<Point> stale = new HashSet<>(barriers);
    same.stream().filter(Accesses::replaces).forEach(own -> stale.add(own.at()));
    List<Access> reads =
        order.after(List.of(write.at()), stale, same.stream().filter(Accesses::observes).toList());
    return reads.isEmpty() ? null : new Conflict(write, reads.get(0));
  }
}
