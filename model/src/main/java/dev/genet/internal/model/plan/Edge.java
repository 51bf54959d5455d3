package dev.genet.internal.model.plan;

import org.jspecify.annotations.Nullable;

/**
 * One thing that keeps an item.
 *
 * @param by what needs the item; null for a root
 */
public record Edge(Cause cause, @Nullable Symbol by) implements Comparable<Edge> {
  /** By cause, then a root first, then by name. */
  @Override
  public int compareTo(Edge other) {
    if (cause != other.cause) {
      return cause.compareTo(other.cause);
    }
    return by == null || other.by == null
        ? Boolean.compare(by != null, other.by != null)
        : by.compareTo(other.by);
  }

  @Override
  public String toString() {
    return by == null ? cause.toString() : cause + " <- " + by;
  }
}
