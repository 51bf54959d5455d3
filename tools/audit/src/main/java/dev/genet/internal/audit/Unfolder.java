package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Unfolds an automaton into the paths of one entry method after another, the shortest first. The
 * text of all of them grows as the automaton and the number of methods do, because a method repeats
 * only a little of what an earlier one has described, and no path is long.
 */
final class Unfolder<S> {
  /** Enough for each method of most programs to be read on its own. */
  private static final int MOST_PATHS_REPEATED = 32;

  /** A longer path goes on under a short name, such as {@code @1}. */
  private static final int MOST_STEPS = 24;

  record Step<S>(String label, S target) {}

  /**
   * @param sameAs where the state and all below it are described, if not here
   * @param again whether this method has come to the state before
   */
  record Visit<S>(String path, S state, @Nullable String sameAs, boolean again) {}

  private record Pending<S>(String path, int steps, S state) {}

  private final Function<S, List<Step<S>>> stepsFrom;
  private final Predicate<S> isLarge;
  private final Map<S, String> firstDescribed = new HashMap<>();

  /** A large state is never described twice. */
  Unfolder(Function<S, List<Step<S>>> stepsFrom, Predicate<S> isLarge) {
    this.stepsFrom = stepsFrom;
    this.isLarge = isLarge;
  }

  List<Visit<S>> unfold(String method, List<Step<S>> roots) {
    List<Visit<S>> visits = new ArrayList<>();
    Map<S, String> seen = new HashMap<>();
    Queue<Pending<S>> pending = new ArrayDeque<>();
    roots.forEach(root -> pending.add(new Pending<>(root.label(), 0, root.target())));
    int repeatsLeft = MOST_PATHS_REPEATED;
    int shortNames = 0;
    while (!pending.isEmpty()) {
      Pending<S> at = pending.remove();
      S state = at.state();
      List<Step<S>> below = stepsFrom.apply(state);
      String elsewhere = firstDescribed.get(state);
      boolean large = isLarge.test(state);
      if (seen.containsKey(state)) {
        visits.add(new Visit<>(at.path(), state, large ? elsewhere : seen.get(state), true));
        continue;
      }
      if (elsewhere != null && (large || below.size() > repeatsLeft)) {
        seen.put(state, elsewhere);
        visits.add(new Visit<>(at.path(), state, elsewhere, false));
        continue;
      }
      if (at.steps() >= MOST_STEPS && !below.isEmpty()) {
        Pending<S> renamed = new Pending<>("@" + ++shortNames, 0, state);
        visits.add(new Visit<>(at.path(), state, renamed.path(), false));
        at = renamed;
      }
      if (elsewhere == null) {
        firstDescribed.put(state, at.path() + " of " + method);
      } else {
        repeatsLeft -= below.size();
      }
      seen.put(state, at.path());
      visits.add(new Visit<>(at.path(), state, null, false));
      for (Step<S> step : below) {
        pending.add(new Pending<>(at.path() + step.label(), at.steps() + 1, step.target()));
      }
    }
    return visits;
  }
}
