package dev.genet.internal.codec;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One object of a parsed message, as a {@link Codec} reads it. */
public final class Node {
  final Cursor data;
  private final Graph graph;
  private int dataStart;
  private int dataEnd;
  private int firstReference;
  private int allReferences;
  private int references;
  private Graph resolver;

  Node(Graph graph, Cursor data) {
    this.graph = graph;
    this.resolver = graph;
    this.data = data;
  }

  Node moveTo(int start, int end, int first, int count, Graph holderOfObjects) {
    dataStart = start;
    dataEnd = end;
    firstReference = first;
    allReferences = count;
    resolver = holderOfObjects;
    return rewind();
  }

  Node rewind() {
    data.moveTo(dataStart, dataEnd);
    references = allReferences;
    return this;
  }

  int references() {
    return references;
  }

  /** Hides the last references, which belong to a subclass's fields. */
  Node dropLast(int count) {
    if (count > references) {
      throw Refusal.malformed("an object lacks fields");
    }
    references -= count;
    return this;
  }

  /** The number of the object referred to, or -1 for null. */
  int target(int index) {
    if (index < 0 || index >= references) {
      throw Refusal.malformed("an object lacks a part");
    }
    return graph.outline[firstReference + index];
  }

  /** Null also while the object is not created yet. */
  @Nullable Object get(int index) {
    int target = target(index);
    return target < 0 ? null : resolver.objects[target];
  }

  /** Like {@link #get}, where the last reference is 1. */
  public @Nullable Object fromEnd(int place) {
    return get(references - place);
  }

  /** Lets a copy that a constructor made stand for the part that it was made of. */
  void adopt(int index, Object copy) {
    if (graph.isNew(target(index))) {
      graph.objects[target(index)] = copy;
    }
  }

  <T> T require(int index, Class<T> type) {
    Object value = get(index);
    if (!type.isInstance(value)) {
      throw Refusal.malformed("a " + type.getName() + " is missing");
    }
    return type.cast(Objects.requireNonNull(value));
  }

  List<@Nullable Object> from(int first) {
    List<@Nullable Object> values = new ArrayList<>(Math.max(0, references - first));
    for (int i = first; i < references; i++) {
      values.add(get(i));
    }
    return values;
  }

  boolean givesArraysAway() {
    return graph.givesArraysAway();
  }

  boolean isUntrusted() {
    return graph.untrusted;
  }

  Budget budget() {
    return graph.budget();
  }

  Types types() {
    return graph.types;
  }

  Handles handles() {
    return graph.handles;
  }
}
