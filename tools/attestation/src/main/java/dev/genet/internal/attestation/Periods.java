package dev.genet.internal.attestation;

import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;

/** Gathers all that is not valid at one instant, so that a refusal can name all of it. */
final class Periods {
  private final Instant at;
  private final Set<String> faults = new LinkedHashSet<>();
  private Instant firstEnd = Instant.MAX;

  Periods(Instant at) {
    this.at = at;
  }

  void add(String what, Instant start, Instant end) {
    firstEnd = end.isBefore(firstEnd) ? end : firstEnd;
    if (at.isBefore(start)) {
      faults.add(what + " is not valid before " + start);
    } else if (at.isAfter(end)) {
      faults.add(what + " expired at " + end);
    }
  }

  Instant firstEnd() {
    return firstEnd;
  }

  void requireAllValid() {
    QuoteRefusedException.require(
        faults.isEmpty(),
        "At %s, %s. Get collateral of that time.".formatted(at, String.join(", and ", faults)));
  }
}
