package dev.genet.internal.partitioner.reach;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.genet.internal.model.code.ClassInfo;
import dev.genet.internal.model.code.Item;
import dev.genet.internal.model.code.MethodInfo;
import dev.genet.internal.model.plan.Cause;
import dev.genet.internal.model.plan.Edge;
import dev.genet.internal.model.plan.Kept;
import dev.genet.internal.model.plan.Symbol;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** What a {@link Solver} had found at one fixed point. Solving on does not change it. */
public final class Solution {
  private final Map<Item, Reasons> kept;
  private final Map<Item, Reason> pinned;
  private final Set<MethodInfo> reached;
  private final Set<ClassInfo> instantiated;

  Solution(
      Map<Item, Reasons> kept,
      Map<Item, Reason> pinned,
      Set<MethodInfo> reached,
      Set<ClassInfo> instantiated) {
    this.kept = ImmutableMap.copyOf(kept);

    this.pinned = ImmutableMap.copyOf(pinned);
    this.reached = ImmutableSet.copyOf(reached);
    this.instantiated = ImmutableSet.copyOf(instantiated);
  }

  /** Classes, methods and fields. */
  public Set<Item> kept() {
    return kept.keySet();
  }

  /** The methods whose code can run. */
  public Set<MethodInfo> reached() {
    return reached;
  }

  public Set<ClassInfo> instantiated() {
    return instantiated;
  }

  /** Whether a method's code can run, or a class has instances. */
  public boolean isLive(Item item) {
    return item instanceof MethodInfo ? reached.contains(item) : instantiated.contains(item);
  }

  /** Whether any of the edges that keep it has this cause. */
  public boolean isKeptAs(Item item, Cause cause) {
    Reasons reasons = kept.get(item);
    return reasons != null && reasons.include(cause);
  }

  /** Every edge that keeps it, each once. */
  public List<Reason> reasonsFor(Item item) {
    Reasons reasons = kept.get(item);
    return reasons == null ? List.of() : reasons.all();
  }

  /**
   * One reason for each kept item, by the rule of {@link ShortestPaths}. An item comes after the
   * one that its reason names. Each call works this out anew.
   */
  public Map<Item, Reason> explain() {
    return ShortestPaths.in(kept, pinned, this::isLive);
  }

  /** The form that a plan has. */
  SortedMap<Symbol, Kept> byNames() {
    IdentityHashMap<Item, Symbol> symbols = new IdentityHashMap<>();
    Function<Reason, Edge> edge =
        reason ->
            new Edge(
                reason.cause(),
                reason.by() == null ? null : symbols.computeIfAbsent(reason.by(), Symbol::of),
                reason.source());
    SortedMap<Symbol, Kept> items = new TreeMap<>();
    explain()
        .forEach(
            (item, reason) ->
                items.put(
                    symbols.computeIfAbsent(item, Symbol::of),
                    new Kept(
                        isLive(item),
                        edge.apply(reason),
                        Objects.requireNonNull(kept.get(item)).map(edge))));
    return items;
  }
}
