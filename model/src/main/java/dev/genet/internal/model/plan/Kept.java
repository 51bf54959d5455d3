package dev.genet.internal.model.plan;

import java.util.List;
import java.util.TreeSet;

/**
 * Why the enclave has a class, member or resource.
 *
 * @param live for a method, that its code can run; for a class, that it has instances
 * @param reason the edge that reports show. Following these ends at a root, or at a platform class.
 * @param edges all that keep it, the reason too, each once and in their order
 */
public record Kept(boolean live, Edge reason, List<Edge> edges) {
  public Kept {
    edges = List.copyOf(new TreeSet<>(edges));
  }
}
