package dev.genet.internal.codec;

/** Tarjan's strongly connected components, without recursion. */
final class StronglyConnectedComponents {
  interface Visitor {
    /** Members come deepest first. */
    void visit(int[] component) throws Exception;
  }

  private static final int DONE = Integer.MAX_VALUE;

  private StronglyConnectedComponents() {}

  /** Visits each component after all that it refers to. */
  static void forEach(Graph graph, Visitor visitor) throws Exception {
    // Both count from 1, as places on the stack of open nodes; 0 means not met yet.
    int[] place = new int[graph.size()];
    int[] lowest = new int[graph.size()];
    int[] nextEdge = new int[graph.size()];
    Ints open = new Ints();
    Ints path = new Ints();
    for (int start = 0; start < graph.size(); start++) {
      if (place[start] == 0) {
        path.add(start);
      }
      while (path.size() > 0) {
        int node = path.get(path.size() - 1);
        if (place[node] == 0) {
          open.add(node);
          place[node] = open.size();
          lowest[node] = open.size();
        }
        if (nextEdge[node] < graph.edgeCount(node)) {
          int target = graph.edge(node, nextEdge[node]);
          if (target >= 0 && place[target] == 0) {
            path.add(target);
          } else {
            lowest[node] = Math.min(lowest[node], target < 0 ? DONE : lowest[target]);
            nextEdge[node]++;
          }
          continue;
        }
        path.removeLast();
        if (lowest[node] == place[node]) {
          int[] component = new int[open.size() - place[node] + 1];
          for (int i = 0; i < component.length; i++) {
            component[i] = open.removeLast();
            lowest[component[i]] = DONE;
          }
          visitor.visit(component);
        }
      }
    }
  }
}
