package dev.genet.internal.model.plan;

import org.jspecify.annotations.Nullable;

/**
 * One thing that keeps an item.
 *
 * @param by what needs the item; null for a root
 * @param source the file that asks for it, if one does; else empty
 */
public record Edge(Cause cause, @Nullable Symbol by, String source) implements Comparable<Edge> {
  public Edge(Cause cause, @Nullable Symbol by) {
    this(cause, by, "");
  }

  /** Its cause as reports give it. */
  public String kind() {
    return source.isEmpty() ? cause.toString() : cause + " (" + source + ")";
  }

  /** By cause, then a root first, then by name. */
  @Override
  public int compareTo(Edge other) {
    if (cause != other.cause) {
      return cause.compareTo(other.cause);
    }
    int order =
        by == null || other.by == null
            ? Boolean.compare(by != null, other.by != null)
            : by.compareTo(other.by);
    return order != 0 ? order : source.compareTo(other.source);
  }

  @Override
  public String toString() {
    return by == null ? kind() : kind() + " <- " + by;
  }
}
