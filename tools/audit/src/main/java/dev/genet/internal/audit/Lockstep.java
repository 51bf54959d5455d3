package dev.genet.internal.audit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;

/** Walks every path of a packed method beside its original, until the path meets a trap. */
final class Lockstep {
  private record Place(int here, int there) {}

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
   * instructions.
   */
  static boolean isWovenFrom(Listing packed, Listing original) {
    Lockstep walk = new Lockstep(packed, original);
    return walk.holdsFrom(0, walk::stepWoven);
  }

  /** Whether it has just the expected instructions, with tracking code between if it is woven. */
  static boolean isSame(Listing packed, Listing expected, boolean woven) {
    return woven
        ? !packed.hasTraps() && isWovenFrom(packed, expected)
        : packed.text().equals(expected.text());
  }

  private boolean holdsFrom(int start, BiPredicate<Integer, Integer> step) {
    if (packed.length() == 0 || original.length() == 0) {
      return packed.length() == original.length();
    }
    pending.push(new Place(start, 0));
    while (!pending.isEmpty()) {
      Place place = pending.pop();
      if (place.here() >= packed.length()) {
        return false;
      }
      if (seen.add(place)
          && !packed.isTrapAt(place.here())
          && !step.test(place.here(), place.there())) {
        return false;
      }
    }
    return true;
  }

  private boolean stepCut(int here, int there) {
    if (!packed.textAt(here).equals(original.textAt(there)) || !catchesAlike(here, there)) {
      return false;
    }
    follow(packed.successorsOf(here), there);
    return true;
  }

  private boolean stepWoven(int here, int there) {
    // A store cannot throw, and may have lost its handlers.
    boolean stores = packed.textAt(here).startsWith("astore");
    if (Listing.withoutTwins(packed.textAt(here))
            .equals(Listing.withoutTwins(original.textAt(there)))
        && (stores || catchesAlike(here, there))) {
      follow(stores ? List.of(here + 1) : packed.successorsOf(here), there);
    } else if (packed.isFarFormAt(here, original.textAt(there)) && catchesAlike(here, there)) {
      List<Integer> successors = new ArrayList<>(packed.successorsOf(here));
      successors.set(0, here + 2);
      successors.set(1, packed.successorsOf(here + 1).get(0));
      follow(successors, there);
    } else if (packed.isTrackingAt(here, original.variables()) || packed.isHookAt(here)) {
      pending.push(new Place(here + 1, there));
    } else {
      return false;
    }
    return true;
  }

  private boolean catchesAlike(int here, int there) {
    return packed.catchesAt(here).equals(original.catchesAt(there));
  }

  private void follow(List<Integer> successors, int there) {
    List<Integer> theirs = original.successorsOf(there);
    for (int i = 0; i < successors.size(); i++) {
      pending.push(new Place(successors.get(i), theirs.get(i)));
    }
  }
}
