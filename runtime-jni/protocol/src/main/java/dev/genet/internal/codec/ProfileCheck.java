package dev.genet.internal.codec;

import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The end of the first pass: walks a message of the host's along the {@link Profiles}. It reads
 * only class numbers, so no class is loaded before it has passed.
 *
 * <p>In a request, a node comes after the first one that refers to it, so one sweep checks each in
 * the state of its first path. A later path that asks for another rule makes a revisit. An answer
 * to a callback may also lead through the nodes of that call, so there every path makes one. A
 * visit's number is its node's, or for a revisit the complement of its row.
 */
public final class ProfileCheck {
  /** A revisit's columns. */
  private static final int NODE = 0;

  private static final int RULE = 1;
  private static final int HOLDER = 2;
  private static final int STEP = 3;
  private static final int EARLIER_OF_NODE = 4;

  private static final int ORIGIN = 5;
  private static final int COLUMNS = 6;

  /** An origin: the host has put the node there. */
  private static final int GIVEN = 0;

  /** The enclave has, so that only what changed in it is checked. */
  private static final int SENT = 1;

  /** Likewise, but behind an unmodifiable view, so that only its elements may change. */
  private static final int VIEWED = 2;

  /** As a holder. The step is then the root's index. */
  private static final int CALLER = Graph.CALLER;

  private final Graph graph;
  private final Profiles profiles;
  private final Ints handles = new Ints();
  private final Ints revisits = new Ints();

  /** In an answer, the arguments of its call come after the outcome. */
  private Profiles.Root[] roots;

  /** For each node of a request, one more than the state of its first path. */
  private final int[] firstStates;

  /** For each node, the number of its latest revisit, or 0. */
  private int[] latestRevisits = Ints.NONE;

  private boolean sweeps = true;

  ProfileCheck(Graph graph, Profiles profiles, Profiles.Root[] roots) {
    this.graph = graph;
    this.profiles = profiles;
    this.roots = roots;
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

  static int ruleOf(Types types, Profiles.State state, int untrustedType) {
    int rule = state.ruleOf(untrustedType);
    return rule < 0 && types.isArray(untrustedType) ? state.ruleOf(Profiles.ANY_ARRAY) : rule;
  }

  /**
   * Pays for one more check of an answer. The host chooses by how many rules a stub has entered.
   */
  static void chargeAnother(Graph graph) {
    long slots = (long) graph.size() * (graph.firstNew() == 0 ? 1 : 2 + COLUMNS);
    graph.budget().chargeRevisit((int) Math.min(Integer.MAX_VALUE, slots), graph.outline.length);
  }

  void run() {
    reachRoots();
    sweep();
    followRevisits();
  }

  void runOnAnswer(Expected expected) {
    sweeps = graph.firstNew() == 0;
    if (sweeps) {
      run();
      return;
    }
    latestRevisits = new int[graph.size()];
    reachRoots();
    roots = Arrays.copyOf(roots, 1 + expected.arguments());
    for (int i = 1; graph.changesRequest() && i < roots.length; i++) {
      roots[i] = expected.argument(i - 1);
      reachAsSent(graph.request().rootNode(i), roots[i].state, CALLER, i, SENT);
    }
    followRevisits();
    for (int node = graph.changesRequest() ? 0 : graph.firstNew(); node < graph.size(); node++) {
      if (graph.isChanged(node)) {
        checkChange(node, expected);
      }
    }
    for (int node = graph.firstNew(); node < graph.size(); node++) {
      if (latestRevisits[node] == 0) {
        throw Refusal.malformed("nothing refers to an object");
      }
    }
  }

  /** Afterwards: whether the program may pass a constant on each path that leads to a node. */
  boolean permits(int node, int constant) {
    boolean all = !sweeps || permitsOn(node, constant);
    int seen = latestRevisits.length == 0 ? 0 : latestRevisits[node];
    for (; seen != 0; seen = revisits.get(~seen + EARLIER_OF_NODE)) {
      all &= permitsOn(seen, constant);
    }
    return all;
  }

  /** Afterwards: the rule of each path that leads to a node. */
  Ints rulesAt(int node) {
    Ints rules = new Ints();
    if (sweeps) {
      rules.add(ruleOfVisit(node));
    }
    int seen = latestRevisits.length == 0 ? 0 : latestRevisits[node];
    for (; seen != 0; seen = revisits.get(~seen + EARLIER_OF_NODE)) {
      rules.add(ruleOfVisit(seen));
    }
    return rules;
  }

  private boolean permitsOn(int visit, int constant) {
    for (int permitted : profiles.rules[ruleOfVisit(visit)].constants) {
      if (permitted == constant) {
        return true;
      }
    }
    return false;
  }

  private void reachRoots() {
    if (graph.roots().length != roots.length) {
      throw Refusal.malformed("the number of arguments is wrong");
    }
    for (int i = 0; i < roots.length; i++) {
      Object box = graph.roots()[i];
      if (roots[i].state == Profiles.Answer.NOTHING && (box != null || graph.rootNode(i) >= 0)) {
        throw Refusal.malformed("an object stands for a primitive");
      } else if (graph.rootNode(i) >= 0) {
        reach(graph.rootNode(i), roots[i].state, CALLER, i);
      } else if (box != null && ruleOf(roots[i].state, graph.types.numberOf(box.getClass())) < 0) {
        throw refusal(CALLER, i).of(box.getClass().getName(), null);
      }
    }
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
        type = noteIfNoCopy(node, graph.typeInRow(node), rule) ? -1 : graph.typeInRow(node);
      }
      int count = graph.edgesInRow(node);
      for (int i = 0, first = graph.firstEdgeInRow(node); i < count; i++) {
        follow(node, profiles.rules[rule], graph.outline[first + i], i, count);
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

  private boolean noteIfNoCopy(int node, int type, int rule) {
    if (graph.types.stubOf(type) >= 0) {
      graph.permitStub(node, rule);
      return true;
    } else if (graph.types.isHandle(type) && graph.isNew(node)) {
      handles.add(rule);
      handles.add(node);
      return true;
    }
    return false;
  }

  private void followRevisits() {
    for (int row = 0; row < revisits.size(); row += COLUMNS) {
      int node = revisits.get(row + NODE);
      Profiles.Rule rule = profiles.rules[revisits.get(row + RULE)];
      int origin = revisits.get(row + ORIGIN);
      int sent = origin == GIVEN ? -1 : graph.request().edgeCount(node);
      int below = sent == 1 && shieldsItsPart(node, origin) ? VIEWED : SENT;
      for (int i = 0; i < sent; i++) {
        int step = rule.stepOf(i, sent);
        reachAsSent(graph.request().edge(node, i), rule.states[step], ~row, step, below);
      }
      int count = graph.edgeCount(node);
      for (int i = 0; i < count; i++) {
        if (count != sent || graph.edge(node, i) != graph.request().edge(node, i)) {
          follow(~row, rule, graph.edge(node, i), i, count);
        }
      }
    }
    while (handles.size() > 0) {
      checkHandle(handles.removeLast(), handles.removeLast());
    }
  }

  /** Whether a node of the call is an unmodifiable view, or the list of an array behind one. */
  private boolean shieldsItsPart(int node, int origin) {
    Codec codec = graph.request().codec(node);
    Layout.Part part = codec instanceof ValueCodec ? codec.layout().first : null;
    return part == Layout.Part.WRAPPED || (part == Layout.Part.ARRAY && origin == VIEWED);
  }

  private void follow(int visit, Profiles.Rule rule, int target, int index, int count) {
    int step = rule.stepOf(index, count);
    if (target >= 0) {
      reach(target, rule.states[step], visit, step);
    }
  }

  private void reach(int node, int state, int holder, int step) {
    if (sweeps && firstStates[node] == 0) {
      firstStates[node] = state + 1;
    } else if (firstStates[node] != state + 1) {
      reachAgain(node, state, holder, step);
    }
  }

  private void reachAgain(int node, int state, int holder, int step) {
    int type = graph.typeNumber(node);
    int rule = ruleOf(state, type);
    if (rule < 0) {
      throw refusal(holder, step).of(graph, node);
    }
    boolean isLeaf =
        !graph.hasLinks()
            && graph.edgeCount(node) == 0
            && graph.constantAt(node) < 0
            && graph.types.stubOf(type) < 0
            && !graph.types.isHandle(type);
    if ((!sweeps || !(isLeaf || rule == ruleOfVisit(node)))
        && revisit(node, rule, holder, step, GIVEN)) {
      noteIfNoCopy(node, type, rule);
    }
  }

  /** What the profile does not know of the enclave's own argument, the host may not change. */
  private void reachAsSent(int node, int state, int holder, int step, int origin) {
    int rule =
        node < 0 || state == Profiles.Answer.NOTHING
            ? -1
            : ruleOf(state, graph.request().typeNumber(node));
    if (rule >= 0) {
      revisit(node, rule, holder, step, origin);
    }
  }

  /** Returns false if there has been such a visit. */
  private boolean revisit(int node, int rule, int holder, int step, int origin) {
    if (latestRevisits.length == 0) {
      latestRevisits = new int[graph.size()];
    }
    for (int seen = latestRevisits[node]; seen != 0; seen = revisits.get(~seen + EARLIER_OF_NODE)) {
      if (ruleOfVisit(seen) == rule && revisits.get(~seen + ORIGIN) == origin) {
        return false;
      }
    }
    // The enclave has chosen its own nodes, and each of the host's is visited once anyway.
    if (sweeps || (latestRevisits[node] != 0 && (graph.isNew(node) || graph.isChanged(node)))) {
      graph.budget().chargeRevisit(2 * COLUMNS, graph.edgeCount(node));
    }
    int visit = ~revisits.size();
    for (int cell : new int[] {node, rule, holder, step, latestRevisits[node], origin}) {
      revisits.add(cell);
    }
    latestRevisits[node] = visit;
    return true;
  }

  private void checkChange(int node, Expected expected) {
    int type = graph.request().typeNumber(node);
    if (graph.typeNumber(node) != type || !graph.codec(node).isMutable()) {
      throw Refusal.malformed("a change is out of place");
    }
    if (!hasVisit(node, SENT)) {
      throw hasVisit(node, VIEWED)
          ? Expected.refusalBehindView(graph.request(), node)
          : expected.refusalOfChange(graph.request(), node);
    }
    expected.checkFields(graph, node);
  }

  private boolean hasVisit(int node, int origin) {
    int seen = latestRevisits[node];
    while (seen != 0 && revisits.get(~seen + ORIGIN) != origin) {
      seen = revisits.get(~seen + EARLIER_OF_NODE);
    }
    return seen != 0;
  }

  private int ruleOf(int state, int untrustedType) {
    return ruleOf(graph.types, profiles.states[state], untrustedType);
  }

  private int ruleOfVisit(int visit) {
    return visit < 0
        ? revisits.get(~visit + RULE)
        : ruleOf(firstStates[visit] - 1, graph.typeInRow(visit));
  }

  /** The host says which class a handle has, so the enclave looks. */
  private void checkHandle(int node, int rule) {
    Object entryObject;
    try {
      entryObject = ((HandleCodec) graph.codec(node)).create(graph.node(node));
    } catch (ReflectiveOperationException e) {
      throw new Refusal("a handle cannot be used [GEN602]", e);
    }
    if (graph.types.numberOf(entryObject.getClass()) != graph.typeNumber(node)) {
      throw Refusal.malformed("a handle stands for an object of another class");
    }
    Flows flows = graph.types.flows;
    graph.objects[node] =
        flows == null ? entryObject : flows.forHandle(entryObject, rule, graph.rootsTo(node));
  }

  /** Retraces the path that ends with one step from a visit. */
  private ProfileRefusal refusal(int lastHolder, int lastStep) {
    int[] holders = sweeps ? graph.firstHolders() : Ints.NONE;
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
