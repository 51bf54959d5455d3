package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;

/**
 * The JDK's clocks cross as their text, such as {@code TickClock[SystemClock[Z],PT1S]}. Nothing
 * else in their public API shows what an offset or ticking clock is made of.
 */
final class Clocks {
  /** Each level is a frame of the stack, whenever the clock is read. */
  private static final int MOST_WRAPPERS = 100;

  private Clocks() {}

  /** The JDK does not promise the form of the text, so it must give an equal clock again. */
  static String print(Clock clock) {
    String text = clock.toString();
    try {
      if (parse(text).equals(clock)) {
        return text;
      }
    } catch (RuntimeException notTheJdks) {
      // It is refused below.
    }
    throw new Refusal(
        "a clock of the JDK wraps one of the application, or too many others. Pass the inner clock [GEN625]");
  }

  static Clock parse(String untrusted) {
    return parse(untrusted, MOST_WRAPPERS);
  }

  private static Clock parse(String text, int wrappersLeft) {
    int open = text.indexOf('[');
    if (open < 0 || !text.endsWith("]") || wrappersLeft < 0) {
      throw Refusal.malformed("a clock has no known form");
    }
    String kind = text.substring(0, open);
    int comma = Math.max(open, text.lastIndexOf(','));
    String last = text.substring(comma + 1, text.length() - 1);
    String first = comma > open ? text.substring(open + 1, comma) : "";
    if (kind.equals("SystemClock") && comma == open) {
      return Clock.system(ZoneId.of(last));
    } else if (kind.equals("FixedClock")) {
      return Clock.fixed(Instant.parse(first), ZoneId.of(last));
    } else if (kind.equals("OffsetClock")) {
      return Clock.offset(parse(first, wrappersLeft - 1), Duration.parse(last));
    } else if (kind.equals("TickClock")) {
      return Clock.tick(parse(first, wrappersLeft - 1), Duration.parse(last));
    }
    throw Refusal.malformed("a clock has no known form");
  }
}
