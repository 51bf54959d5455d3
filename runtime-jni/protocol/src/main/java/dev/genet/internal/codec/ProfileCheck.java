package dev.genet.internal.codec;

import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The end of the first pass: walks a request along its method's {@link Profiles}. It reads only
 * class numbers, so no class is loaded before it has passed.
 *
 * <p>A node comes after the first one that refers to it, so one sweep checks each in the state of
 * its first path. A later path that asks for another rule makes a revisit. A visit's number is its
 * node's, or for a revisit the complement of its row.
 */
public final class ProfileCheck {
  /** A revisit's columns. */
  private static final int NODE = 0;

  private static final int RULE = 1;
  private static final int HOLDER = 2;
  private static final int STEP = 3;
  private static final int EARLIER_OF_NODE = 4;
  private static final int COLUMNS = 5;

  /** As a holder. The step is then the root's index. */
  private static final int CALLER = Graph.CALLER;

  private final Graph graph;
  private final Profiles profiles;
  private final Profiles.Root[] roots;
  private final int[] rootNodes;
  private final Ints handles = new Ints();
  private final Ints revisits = new Ints();

  /** For each node, one more than the state of its first path. */
  private final int[] firstStates;

  /** For each node, the number of its latest revisit, or 0. */
  private int[] latestRevisits = Ints.NONE;

  ProfileCheck(Graph graph, Profiles profiles, int method, int[] rootNodes) {
    this.graph = graph;
    this.profiles = profiles;
    this.rootNodes = rootNodes;
    roots = profiles.roots[method];
    firstStates = new int[graph.size()];
  }

  /** The whole check, for a call that passes nothing else. */
  public static void checkReceiver(Types types, Profiles profiles, int method, Object receiver) {
    Profiles.Root root = profiles.roots[method][0];
    Profiles.State state = profiles.states[root.state];
    int type = types.numberOf(receiver.getClass());
    if (state.ruleOf(type) < 0) {
      throw new ProfileRefusal(types, root, new ArrayDeque<>(), state)
          .of(types.describe(type), null);
    }
  }

  void run() {
    if (rootNodes.length != roots.length) {
      throw Refusal.malformed("the number of arguments is wrong");
    }
    for (int i = 0; i < roots.length; i++) {
      Object box = graph.roots()[i];
      if (rootNodes[i] >= 0) {
        reach(rootNodes[i], roots[i].state, CALLER, i);
      } else if (box != null && ruleOf(roots[i].state, graph.types.numberOf(box.getClass())) < 0) {
        throw refusal(CALLER, i).of(box.getClass().getName(), null);
      }
    }
    sweep();
    for (int row = 0; row < revisits.size(); row += COLUMNS) {
      int node = revisits.get(row + NODE);
      follow(
          ~row,
          profiles.rules[ruleOfVisit(~row)],
          graph.firstEdgeInRow(node),
          graph.edgeCount(node));
    }
    while (handles.size() > 0) {
      checkHandle(handles.removeLast());
    }
  }

  /** Afterwards: whether the program may pass a constant on each path that leads to a node. */
  boolean permits(int node, int constant) {
    boolean all = permitsOn(node, constant);
    int seen = latestRevisits.length == 0 ? 0 : latestRevisits[node];
    for (; seen != 0; seen = revisits.get(~seen + EARLIER_OF_NODE)) {
      all &= permitsOn(seen, constant);
    }
    return all;
  }

  private boolean permitsOn(int visit, int constant) {
    for (int permitted : profiles.rules[ruleOfVisit(visit)].constants) {
      if (permitted == constant) {
        return true;
      }
    }
    return false;
  }

  private void sweep() {
    // Neighbours are mostly elements of one collection, and alike.
    int state = 0;
    int type = -1;
    int rule = -1;
    for (int node = 0; node < firstStates.length; node++) {
      if (firstStates[node] != state || graph.typeInRow(node) != type) {
        state = firstStates[node];
        rule = firstRuleOf(node);
        type = graph.typeInRow(node);
        if (graph.types.isHandle(type)) {
          handles.add(node);
          type = -1;
        }
      }
      int count = graph.edgesInRow(node);
      if (count > 0) {
        follow(node, profiles.rules[rule], graph.firstEdgeInRow(node), count);
      }
    }
  }

  private int firstRuleOf(int node) {
    if (firstStates[node] == 0) {
      throw Refusal.malformed("nothing refers to an object");
    }
    int rule = ruleOfVisit(node);
    if (rule < 0) {
      int holder = graph.firstHolders()[node];
      throw refusal(holder, stepTo(node, holder)).of(graph, node);
    }
    return rule;
  }

  private void follow(int visit, Profiles.Rule rule, int firstEdge, int count) {
    for (int i = 0; i < count; i++) {
      int step = rule.stepOf(i, count);
      int target = graph.outline[firstEdge + i];
      if (target >= 0) {
        reach(target, rule.states[step], visit, step);
      }
    }
  }

  private void reach(int node, int state, int holder, int step) {
    if (firstStates[node] == 0) {
      firstStates[node] = state + 1;
    } else if (firstStates[node] != state + 1) {
      reachAgain(node, state, holder, step);
    }
  }

  private void reachAgain(int node, int state, int holder, int step) {
    int rule = ruleOf(state, graph.typeInRow(node));
    if (rule < 0) {
      throw refusal(holder, step).of(graph, node);
    }
    if ((graph.edgeCount(node) == 0 && graph.constantAt(node) < 0) || rule == ruleOfVisit(node)) {
      return;
    }
    if (latestRevisits.length == 0) {
      latestRevisits = new int[graph.size()];
    }
    for (int seen = latestRevisits[node]; seen != 0; seen = revisits.get(~seen + EARLIER_OF_NODE)) {
      if (ruleOfVisit(seen) == rule) {
        return;
      }
    }
    graph.budget().chargeRevisit(2 * COLUMNS, graph.edgeCount(node));
    int visit = ~revisits.size();
    for (int cell : new int[] {node, rule, holder, step, latestRevisits[node]}) {
      revisits.add(cell);
    }
    latestRevisits[node] = visit;
  }

  private int ruleOf(int state, int untrustedType) {
    int rule = profiles.states[state].ruleOf(untrustedType);
    return rule < 0 && graph.types.isArray(untrustedType)
        ? profiles.states[state].ruleOf(Profiles.ANY_ARRAY)
        : rule;
  }

  private int ruleOfVisit(int visit) {
    return visit < 0
        ? revisits.get(~visit + RULE)
        : ruleOf(firstStates[visit] - 1, graph.typeInRow(visit));
  }

  /** The host says which class a handle has, so the enclave looks. */
  private void checkHandle(int node) {
    Object entryObject;
    try {
      entryObject = ((HandleCodec) graph.codec(node)).create(graph.node(node));
    } catch (ReflectiveOperationException e) {
      throw new Refusal("a handle cannot be used [GEN602]", e);
    }
    if (graph.types.numberOf(entryObject.getClass()) != graph.typeInRow(node)) {
      throw Refusal.malformed("a handle stands for an object of another class");
    }
    graph.objects[node] = entryObject;
  }

  /** Retraces the path that ends with one step from a visit. */
  private ProfileRefusal refusal(int lastHolder, int lastStep) {
    int[] holders = graph.firstHolders();
    Deque<String> labels = new ArrayDeque<>();
    int step = lastStep;
    for (int visit = lastHolder; visit != CALLER; ) {
      String label = profiles.rules[ruleOfVisit(visit)].labels[step];
      if (!label.isEmpty() && labels.size() <= ProfileRefusal.MOST_STEPS) {
        labels.addFirst(label);
      }
      int holder = visit < 0 ? revisits.get(~visit + HOLDER) : holders[visit];
      step = visit < 0 ? revisits.get(~visit + STEP) : stepTo(visit, holder);
      visit = holder;
    }
    int state =
        lastHolder == CALLER
            ? roots[lastStep].state
            : profiles.rules[ruleOfVisit(lastHolder)].states[lastStep];
    return new ProfileRefusal(graph.types, roots[step], labels, profiles.states[state]);
  }

  private int stepTo(int node, int firstHolder) {
    int index = graph.indexIn(firstHolder, node);
    return firstHolder == CALLER
        ? index
        : profiles.rules[ruleOfVisit(firstHolder)].stepOf(index, graph.edgeCount(firstHolder));
  }
}
