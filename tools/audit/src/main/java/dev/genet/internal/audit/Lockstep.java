package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Walks every path of a packed method beside its original, until the path meets a trap. */
final class Lockstep {
  /** {@code depth} is that of the stack, which only the walk of woven code knows. */
  private record Place(int here, int there, int depth) {}

  private final Listing packed;
  private final Listing original;
  private final Set<Place> seen = new HashSet<>();
  private final Deque<Place> pending = new ArrayDeque<>();

  private Lockstep(Listing packed, Listing original) {
    this.packed = packed;
    this.original = original;
  }

  /** Whether every path runs the original's instructions, under its handlers. */
  static boolean isCutFrom(Listing packed, Listing original) {
    Lockstep walk = new Lockstep(packed, original);
    return walk.holdsFrom(packed.afterWatch(), walk::stepCut);
  }

  /**
   * Like {@link #isCutFrom}, but tracking code and Genet's hooks may come between the original's
   * instructions, as long as those get the original's operands.
   */
  static boolean isWovenFrom(Listing packed, Listing original) {
    Lockstep walk = new Lockstep(packed, original);
    return walk.holdsFrom(0, walk::runWoven);
  }

  /** Whether it has just the expected instructions, with tracking code between if it is woven. */
  static boolean isSame(Listing packed, Listing expected, boolean woven) {
    return woven
        ? !packed.hasTraps() && isWovenFrom(packed, expected)
        : packed.text().equals(expected.text());
  }

  private boolean holdsFrom(int start, Predicate<Place> step) {
    if (packed.length() == 0 || original.length() == 0) {
      return packed.length() == original.length();
    }
    pending.push(new Place(start, 0, 0));
    while (!pending.isEmpty()) {
      Place place = pending.pop();
      if (place.here() >= packed.length()
          || (seen.add(place) && !packed.isTrapAt(place.here()) && !step.test(place))) {
        return false;
      }
    }
    return true;
  }

  private boolean stepCut(Place place) {
    int here = place.here();
    int there = place.there();
    if (!packed.textAt(here).equals(original.textAt(there)) || !catchesAlike(here, there)) {
      return false;
    }
    follow(packed.successorsOf(here), there, 0, 0);
    return true;
  }

  /** Runs to the next jump, or to the next place that a jump leads to. */
  private boolean runWoven(Place start) {
    Operands operands = new Operands(start.depth(), original.variables());
    int there = start.there();
    for (int here = start.here(); here < packed.length(); here++) {
      if (packed.isTrapAt(here)) {
        return true;
      } else if (here > start.here() && packed.isTarget(here)) {
        int settled = operands.placeAtTarget(there);
        pending.push(new Place(here, settled, operands.depth()));
        return settled >= 0;
      } else if (packed.choosesCopyAt(here)) {
        int settled = operands.added(packed, here) ? operands.placeAtTarget(there) : -1;
        packed
            .successorsOf(here)
            .subList(0, 2)
            .forEach(copy -> pending.push(new Place(copy, settled, operands.depth())));
        return settled >= 0;
      }
      List<Integer> successors = successorsIfOriginal(here, there);
      if (successors == null) {
        boolean isAdded = packed.isTrackingAt(here, original.variables()) || packed.isHookAt(here);
        if (!isAdded || !operands.added(packed, here)) {
          return false;
        }
      } else if (!operands.both(packed, here, there)) {
        return false;
      } else if (original.onlyGoesOnAt(there)) {
        follow(successors, there++, 1, 0);
      } else {
        follow(successors, there, 0, operands.depth());
        return !original.jumpsAt(there) || operands.agree();
      }
    }
    return false;
  }

  /** In the order of the original's successors. Null if it is not the original's instruction. */
  private @Nullable List<Integer> successorsIfOriginal(int here, int there) {
    // A store cannot throw, and may have lost its handlers.
    boolean stores = packed.textAt(here).startsWith("astore");
    if (Listing.withoutTwins(packed.textAt(here))
            .equals(Listing.withoutTwins(original.textAt(there)))
        && (stores || catchesAlike(here, there))) {
      return stores ? List.of(here + 1) : packed.successorsOf(here);
    } else if (packed.isFarFormAt(here, original.textAt(there)) && catchesAlike(here, there)) {
      List<Integer> successors = new ArrayList<>(packed.successorsOf(here));
      successors.set(0, here + 2);
      successors.set(1, packed.successorsOf(here + 1).get(0));
      return successors;
    }
    return null;
  }

  private boolean catchesAlike(int here, int there) {
    return packed.catchesAt(here).equals(original.catchesAt(there));
  }

  /** From the successor {@code first} on. Handlers come last, and start with their exception. */
  private void follow(List<Integer> successors, int there, int first, int depth) {
    List<Integer> theirs = original.successorsOf(there);
    int firstHandler = theirs.size() - original.catchesAt(there).size();
    for (int i = first; i < successors.size(); i++) {
      pending.push(new Place(successors.get(i), theirs.get(i), i < firstHandler ? depth : 1));
    }
  }
}
