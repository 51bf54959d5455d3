package dev.genet.internal.partitioner.report;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The kept classes and members of the application or of the JDK, each below the one that is its
 * reason. A key's {@code toString} is the item's name.
 */
final class ReasonForest<K> {
  static final class Node<K> implements Comparable<Node<K>> {
    final K item;
    final String name;
    final String kind;
    final @Nullable K by;
    final boolean hasCode;

    /** Null for a root, and where {@code by} is in the other forest. */
    @Nullable Node<K> parent;

    /** Its place in the order of names. */
    int number;

    /** Of those with code, at it and below it. */
    int methods;

    private int uncountedChildren;

    Node(K item, String kind, @Nullable K by, boolean hasCode) {
      this.item = item;
      this.name = item.toString();
      this.kind = kind;
      this.by = by;
      this.hasCode = hasCode;
      methods = hasCode ? 1 : 0;
    }

    @Override
    public int compareTo(Node<K> other) {
      return name.compareTo(other.name);
    }
  }

  /** In the order of their names. */
  final List<Node<K>> nodes;

  ReasonForest(List<Node<K>> unlinked) {
    Map<K, Node<K>> byItem = new HashMap<>(2 * unlinked.size());
    for (Node<K> node : unlinked) {
      byItem.put(node.item, node);
    }
    nodes = new ArrayList<>(unlinked);
    Collections.sort(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      Node<K> node = nodes.get(i);
      node.number = i;
      node.parent = byItem.get(node.by);
      if (node.parent != null) {
        node.parent.uncountedChildren++;
      }
    }
    countMethods();
  }

  /** From the leaves up: a node is added to its parent once its own count is complete. */
  private void countMethods() {
    List<Node<K>> complete = new ArrayList<>();
    for (Node<K> node : nodes) {
      if (node.uncountedChildren == 0) {
        complete.add(node);
      }
    }
    for (int i = 0; i < complete.size(); i++) {
      Node<K> parent = complete.get(i).parent;
      if (parent != null) {
        parent.methods += complete.get(i).methods;
        if (--parent.uncountedChildren == 0) {
          complete.add(parent);
        }
      }
    }
  }

  /**
   * Each class is its name, and then each item as {@code [rest of its name, reason, by]}. {@code
   * by} is the number of another item here, or else a name, and a root has none.
   */
  void write(JsonWriter json, EdgeKinds kinds) throws IOException {
    json.beginArray();
    String open = null;
    for (Node<K> node : nodes) {
      int hash = node.name.indexOf('#');
      String type = hash < 0 ? node.name : node.name.substring(0, hash);
      if (!type.equals(open)) {
        (open == null ? json : json.endArray()).beginArray().value(type);
        open = type;
      }
      json.beginArray().value(node.name.substring(type.length())).value(kinds.numberOf(node.kind));
      if (node.parent != null) {
        json.value(node.parent.number);
      } else if (node.by != null) {
        json.value(node.by.toString());
      }
      json.endArray();
    }
    (open == null ? json : json.endArray()).endArray();
  }
}
