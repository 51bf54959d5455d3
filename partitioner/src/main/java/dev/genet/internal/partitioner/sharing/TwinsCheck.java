package dev.genet.internal.partitioner.sharing;

import dev.genet.internal.model.Diagnostics;
import dev.genet.internal.model.code.BoundaryMethod;
import dev.genet.internal.typecheck.heap.Heap;
import dev.genet.internal.typecheck.heap.HeapObject;
import dev.genet.internal.typecheck.heap.Point;
import dev.genet.internal.typecheck.heap.Pointer;
import dev.genet.internal.typecheck.heap.Side;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Finds where the program looks for an object by its identity, and meets its <i>twin</i>: what is
 * the same object in the plain program, and another copy in the partitioned one.
 */
final class TwinsCheck {
  private final ProgramAnalysis analysis;
  private final Order order;
  private final LinkedResults linked;
  private final Remedies remedies;
  private final Diagnostics diagnostics;
  private final Set<AbstractInsnNode> reported = new HashSet<>();

  TwinsCheck(
      ProgramAnalysis analysis,
      Order order,
      LinkedResults linked,
      Remedies remedies,
      Diagnostics diagnostics) {
    this.analysis = analysis;
    this.order = order;
    this.linked = linked;
    this.remedies = remedies;
    this.diagnostics = diagnostics;
  }

  void run() {
    for (ProgramAnalysis.Comparison comparison : analysis.comparisons) {
      check(comparison, comparison.left(), comparison.right());
      if (!comparison.byEquals()) {
        check(comparison, comparison.right(), comparison.left());
      }
    }
  }

  private void check(ProgramAnalysis.Comparison comparison, Pointer sought, Pointer among) {
    for (HeapObject object : sought.objects()) {
      if (comparison.byEquals() ? !analysis.equalsOnlyItself(object) : Heap.isValue(object.type)) {
        continue;
      }
      for (HeapObject other : among.objects()) {
        // What may be on both sides may well be compared with itself.
        if (Copy.originalOf(other) == Copy.originalOf(object)
            && !sought.contains(other)
            && !areOne(object, other)) {
          checkTwins(comparison, object, other);
        }
      }
    }
  }

  private void checkTwins(ProgramAnalysis.Comparison comparison, HeapObject one, HeapObject other) {
    List<Copy> crossed =
        Stream.of(one, other).map(TwinsCheck::firstCopyOf).filter(Objects::nonNull).toList();
    Copy copy = crossed.get(0);
    BoundaryMethod entryMethod = analysis.entryMethodOf(copy.call);
    if (entryMethod == null
        || isOfStatic(copy)
        || Stream.of(one, other).anyMatch(this::isSeparate)
        || !meet(crossed, comparison.at())
        || !reported.add(comparison.at().instruction())) {
      return;
    }
    diagnostics.error(
        comparison.at().site(),
        (comparison.byEquals() ? "compares, for lack of an equals method, by" : "compares by")
            + " == two copies of one "
            + copy.type.getClassName()
            + ", which crosses in "
            + entryMethod
            + ". Compare by a key, or let the object stay on one side. "
            + (copy.source.side == Side.HOST
                ? remedies.forKept(copy, entryMethod)
                : remedies.forReturned(copy, entryMethod))
            + " [GEN231]");
  }

  /** Whether one and the same object, and not only two from one place, can get there both ways. */
  private boolean meet(List<Copy> crossed, Point comparison) {
    Copy one = crossed.get(0);
    Copy other = crossed.get(crossed.size() - 1);
    return one == other
        ? leads(one, comparison) || comparison.activation().enclosing(one.call::equals) != null
        : leads(one, other.call.start())
            || leads(other, one.call.start())
            || one.call.enclosing(other.call::equals) != null
            || other.call.enclosing(one.call::equals) != null;
  }

  private boolean leads(Copy from, Point to) {
    Set<Point> anew = new HashSet<>();
    if (from.source.birth != null) {
      anew.add(from.source.birth);
    }
    if (from.inbound) {
      from.call.callers().forEach(call -> Order.addElementsTaken(call, anew));
    }
    return order.leads(from.call.callers(), anew, List.of(to));
  }

  /** Whether the runtime links them. */
  private boolean areOne(HeapObject one, HeapObject other) {
    return LinkedCopies.resolve(linked.resolve(one), analysis.copies)
        == LinkedCopies.resolve(linked.resolve(other), analysis.copies);
  }

  private static @Nullable Copy firstCopyOf(HeapObject object) {
    if (!(object instanceof Copy copy)) {
      return null;
    }
    return copy.source instanceof Copy earlier ? firstCopyOf(earlier) : copy;
  }

  private boolean isSeparate(HeapObject object) {
    if (!(object instanceof Copy copy)) {
      return false;
    }
    BoundaryMethod entryMethod = analysis.entryMethodOf(copy.call);
    return (entryMethod != null && remedies.isSeparate(entryMethod)) || isSeparate(copy.source);
  }

  /** A constant arrives as the other side's own, and {@link IdentityCheck} has the other fields. */
  private boolean isOfStatic(Copy copy) {
    return analysis.staticHolding(copy.source) != null
        || analysis.partition.copying().constants().stream()
            .anyMatch(
                constant ->
                    analysis.valueOf(constant.field(), copy.source.side).contains(copy.source));
  }
}
