package dev.genet.internal.partitioner.reach;

import dev.genet.internal.model.plan.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that keep one item, as an immutable list that shares its tail. Adding is cheap, and a {@link
 * Solution} holds one without copying it.
 */
final class Reasons {
  /** A method's instructions repeat their reasons in a row. {@link #all} drops other repeats. */
  private static final int RECENT = 4;

  final Reason latest;
  final @Nullable Reasons earlier;

  /** A bit for the cause of each, so that a question about causes walks no list. */
  private final long causes;

  private Reasons(Reason latest, @Nullable Reasons earlier) {
    this.latest = latest;
    this.earlier = earlier;
    causes = maskOf(latest.cause()) | (earlier == null ? 0 : earlier.causes);
  }

  static Reasons with(@Nullable Reasons known, Reason reason) {
    Reasons link = known;
    for (int i = 0; known != null && link != null && i < RECENT; i++, link = link.earlier) {
      if (link.latest.cause() == reason.cause()
          && link.latest.by() == reason.by()
          && link.latest.source().equals(reason.source())) {
        return known;
      }
    }
    return new Reasons(reason, known);
  }

  boolean include(Cause cause) {
    return (causes & maskOf(cause)) != 0;
  }

  /** Each once. */
  List<Reason> all() {
    return map(reason -> reason).stream().distinct().toList();
  }

  /** With repeats. */
  <T> List<T> map(Function<Reason, T> function) {
    List<T> all = new ArrayList<>();
    for (Reasons link = this; link != null; link = link.earlier) {
      all.add(function.apply(link.latest));
    }
    return all;
  }

  private static long maskOf(Cause cause) {
    return 1L << cause.ordinal();
  }
}
