package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Symbol;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One edge that keeps an item. A plan has it by names, as an {@link Edge}.
 *
 * @param by what needs the item; null for a root
 * @param source the file that asks for it, if one does; else empty
 */
public record Reason(Cause cause, @Nullable Item by, String source) {
  public Reason(Cause cause, @Nullable Item by) {
    this(cause, by, "");
  }

  /** The same origin, for an item that it needs in another way. */
  public Reason as(Cause other) {
    return new Reason(other, by, source);
  }

  public static Reason root(Cause cause) {
    return new Reason(cause, null);
  }

  public Edge edge() {
    return new Edge(cause, by == null ? null : Symbol.of(by), source);
  }

  /** Each once, in their order. */
  public static List<Edge> edgesOf(Collection<Reason> reasons) {
    return reasons.stream().map(Reason::edge).sorted().distinct().toList();
  }
}
