package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.typecheck.heap.Access;
import dev.genet.internal.typecheck.heap.Point;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what is lost where the changed copy of a callback's result goes back as a new object. */
record ReplacedResults(Holders holders, LinkedResults linked, Order order) {
  /** Two results that may be one object are both changed, and the last one to go back wins. */
  @Nullable Conflict findLostUpdate(
      Copy copy, List<Access> writes, List<Access> toSiblings, Set<Point> barriers) {
    for (Access write : writes) {
      List<Access> others =
          toSiblings.stream()
              .filter(other -> other.key().equals(write.key()) && !other.target().contains(copy))
              .filter(
                  other -> other.kind() == Access.Kind.READ || other.kind() == Access.Kind.CHANGE)
              .filter(
                  other ->
                      ProgramAnalysis.taskOf(other.at().activation())
                          == ProgramAnalysis.taskOf(write.at().activation()))
              .toList();
      List<Access> found = order.after(List.of(write.at()), barriers, others);
      if (!found.isEmpty()) {
        return new Conflict(write, found.get(0));
      }
    }
    return null;
  }

  /** The changed copy takes the original's place, but some code took the original out before. */
  @Nullable Conflict findHeld(
      Copy copy, List<Access> writes, List<Access> others, Set<Point> barriers) {
    Set<Point> handingsBack = linked.handingsBack(copy);
    List<Access> replacing =
        holders.of(copy.source).releasing().stream()
            .filter(
                write ->
                    holders
                        .copiesStoredBy(write, copy)
                        .anyMatch(back -> !handingsBack.contains(back.call.start())))
            .toList();
    Set<Point> toReplacing = new HashSet<>(barriers);
    replacing.forEach(write -> toReplacing.remove(write.at()));
    Set<Point> anew = new HashSet<>(toReplacing);
    holders.loadsOf(copy.source).forEach(load -> anew.add(load.at()));
    for (Access write : writes) {
      List<Access> reads =
          others.stream()
              .filter(read -> Accesses.observes(read) && read.key().equals(write.key()))
              .toList();
      for (Access replaces : order.after(List.of(write.at()), toReplacing, replacing)) {
        List<Access> found = order.after(List.of(replaces.at()), anew, reads);
        if (!found.isEmpty()) {
          return new Conflict(write, found.get(0));
        }
      }
    }
    return null;
  }
}
