package dev.genet.internal.codec;

import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells the host which of its objects stay there. That depends on an object's path, so the host
 * follows the same {@link Profiles} that the enclave checks. It only has to get that right for its
 * own sake.
 */
public final class Guide {
  /** In place of a state, below an object that the enclave will refuse. */
  private static final int LOST = Profiles.Answer.NOTHING;

  private static final int UNSET = -2;

  private final Profiles profiles;

  private final Types types;
  private final BitSet leadingToStubs = new BitSet();

  /** For each state, the class numbers of the stubs that it permits, the most specific first. */
  private final int[][] stubsIn;

  private final List<BitSet> rulesOfStubs = new ArrayList<>();
  private final Map<Integer, List<Class<?>>> typesOfStubs = new ConcurrentHashMap<>();
  private final @Nullable ClassLoader loader;

  public Guide(Types types, Profiles profiles, @Nullable ClassLoader loader) {
    this.types = types;
    this.profiles = profiles;
    this.loader = loader;
    stubsIn = new int[profiles.states.length][];
    List<Integer> stubs = new ArrayList<>();
    types.boundary.callbacks.stubs.forEach(stub -> stubs.add(types.numberOf(stub.name)));
    stubs.forEach(stub -> rulesOfStubs.add(new BitSet()));
    for (int state = 0; state < stubsIn.length; state++) {
      Profiles.State permitted = profiles.states[state];
      stubsIn[state] =
          stubs.stream()
              .filter(stub -> permitted.ruleOf(stub) >= 0)
              .mapToInt(stub -> stub)
              .toArray();
      leadingToStubs.set(state, stubsIn[state].length > 0);
      for (int stub : stubsIn[state]) {
        rulesOfStubs.get(types.stubOf(stub)).set(permitted.ruleOf(stub));
      }
    }
    for (int before = 0; before != leadingToStubs.cardinality(); ) {
      before = leadingToStubs.cardinality();
      for (int state = stubsIn.length - 1; state >= 0; state--) {
        leadingToStubs.set(
            state, leadingToStubs.get(state) || hasStepToStub(profiles.states[state]));
      }
    }
  }

  /** The rule decides what the answer copies, so the enclave may not name that of another stub. */
  public void requireRuleOf(int stub, int untrustedRule) {
    if (!rulesOfStubs.get(stub).get(untrustedRule)) {
      throw Refusal.malformed("it names no rule of its stub");
    }
  }

  /** For a call of an entry method. Null if nothing in it can stay. */
  public @Nullable Route routeOfCall(int method) {
    int[] roots = new int[profiles.roots[method].length];
    for (int i = 0; i < roots.length; i++) {
      roots[i] = profiles.roots[method][i].state;
    }
    return routeFrom(roots, null, Ints.NONE);
  }

  /**
   * Likewise, for the answer to a call of a stub.
   *
   * @param index the method's place among the stub's
   */
  public @Nullable Route routeOfAnswer(
      int ruleOfStub, int index, boolean threw, @Nullable Graph call) {
    Profiles.Rule rule = profiles.rules[ruleOfStub];
    int[] states = rule.answers[index].steps.clone();
    for (int i = 0; i < states.length; i++) {
      states[i] = states[i] == Profiles.Answer.NOTHING ? LOST : rule.states[states[i]];
    }
    // The call's first root is in the place of the receiver, and is null.
    return routeFrom(
        new int[] {states[threw ? Profiles.Answer.THROWN : Profiles.Answer.RESULT]},
        call,
        call == null
            ? Ints.NONE
            : Arrays.copyOfRange(states, Profiles.Answer.FIRST_ARGUMENT - 1, states.length));
  }

  private @Nullable Route routeFrom(int[] roots, @Nullable Graph request, int[] rootsOfRequest) {
    for (int[] states : new int[][] {roots, rootsOfRequest}) {
      for (int state : states) {
        if (state != LOST && leadingToStubs.get(state)) {
          return new Route(roots, request, rootsOfRequest);
        }
      }
    }
    return null;
  }

  /** The state of each object of one message, which is that of its first path. */
  public final class Route {
    private final int[] roots;
    private final Ints states = new Ints();

    private Route(int[] roots, @Nullable Graph request, int[] rootsOfRequest) {
      this.roots = roots;
      for (int i = 0; request != null && i < rootsOfRequest.length; i++) {
        place(request.rootNode(i), rootsOfRequest[i]);
      }
      for (int node = 0; request != null && node < request.size(); node++) {
        follow(
            node,
            request.typeNumber(node),
            request.outline,
            request.firstEdgeInRow(node),
            request.edgesInRow(node));
      }
    }

    void placeRoot(int node, int root) {
      place(node, root < roots.length ? roots[root] : LOST);
    }

    /** Takes a node's references, which are some cells of an outline. */
    void follow(int node, int type, int[] outline, int first, int count) {
      int rule = count == 0 ? -1 : ruleOf(node, type);
      for (int i = 0; i < count; i++) {
        Profiles.Rule steps = rule < 0 ? null : profiles.rules[rule];
        place(outline[first + i], steps == null ? LOST : steps.states[steps.stepOf(i, count)]);
      }
    }

    /** The class number of the stub that an object gets, or -1 if it crosses by value. */
    int stubOf(int node, Object value) throws ClassNotFoundException {
      int state = states.get(node);
      for (int stub : state < 0 ? Ints.NONE : stubsIn[state]) {
        if (isInstanceOfAll(stub, value)) {
          return isPermittedItself(node, value) ? -1 : stub;
        }
      }
      return -1;
    }

    int ruleOf(int node, int type) {
      int state = node < states.size() ? states.get(node) : LOST;
      return state < 0 ? -1 : ProfileCheck.ruleOf(types, profiles.states[state], type);
    }

    /** As a value, or as the entry object that it is. */
    private boolean isPermittedItself(int node, Object value) {
      int type = types.numberOrNone(value.getClass());
      return type >= 0 && (types.isHandle(type) || ruleOf(node, type) >= 0);
    }

    private void place(int node, int state) {
      while (states.size() <= node) {
        states.add(UNSET);
      }
      if (node >= 0 && states.get(node) == UNSET) {
        states.values[node] = state;
      }
    }
  }

  private boolean hasStepToStub(Profiles.State state) {
    for (int type : state.classes) {
      for (int next : profiles.rules[state.ruleOf(type)].states) {
        if (leadingToStubs.get(next)) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isInstanceOfAll(int stub, Object value) throws ClassNotFoundException {
    List<Class<?>> required = typesOfStubs.get(stub);
    if (required == null) {
      required = new ArrayList<>();
      for (String name : types.boundary.callbacks.stubs.get(types.stubOf(stub)).types) {
        required.add(Class.forName(name, false, loader));
      }
      typesOfStubs.put(stub, required);
    }
    for (Class<?> type : required) {
      if (!type.isInstance(value)) {
        return false;
      }
    }
    return true;
  }
}
