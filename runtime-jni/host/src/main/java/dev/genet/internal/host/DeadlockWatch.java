package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.Activity;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Decides when a caller in the queue waits in vain. It never does while some call that holds no
 * state is under way, since that frees a thread when it ends. Otherwise there is still hope while a
 * thread that holds state runs, or one of the enclave's own. But that may go on for ever and free
 * nothing, as when a pool's threads keep their thread-locals.
 */
final class DeadlockWatch {
  static final long SURVEY_NANOS = 500_000_000;

  private static final long SECONDS_WITHOUT_HOPE = 10;
  private static final long SECONDS_WITH_HOPE = 60;

  private final Lane control;
  private final int limit;
  private volatile long lastProgress = System.nanoTime();
  private volatile long lastHope = lastProgress;
  private volatile long lastSurvey = lastProgress;

  /** A caller gives up only on the enclave's word, and not because that is late. */
  private volatile long lastReport = lastProgress;

  DeadlockWatch(Lane control, int limit) {
    this.control = control;
    this.limit = limit;
  }

  /** A thread has got a partner that it did not have. */
  void progressed() {
    lastProgress = System.nanoTime();
    lastHope = lastProgress;
  }

  /** A thread that holds state has made a call. */
  void hope() {
    lastHope = System.nanoTime();
  }

  /** A caller that has queued since this time calls it every {@link #SURVEY_NANOS} at least. */
  void check(long since) throws ChannelClosedException {
    long now = System.nanoTime();
    if (now - lastSurvey >= SURVEY_NANOS) {
      lastSurvey = now;
      control.post(Signal.SURVEY, new Message(0));
    }
    if (secondsSince(since, lastHope) >= SECONDS_WITHOUT_HOPE) {
      throw deadlock(SECONDS_WITHOUT_HOPE);
    } else if (secondsSince(since, lastProgress) >= SECONDS_WITH_HOPE) {
      throw deadlock(SECONDS_WITH_HOPE);
    }
  }

  /** Takes the answer to a {@link Signal#SURVEY}. */
  void report(Cursor survey, Seat[] seats, int count) {
    if (survey.getBoolean()) {
      hope();
    }
    for (int index = 0; index < count; index++) {
      Seat seat = seats[index];
      int activity = survey.remaining() > 0 ? survey.getCount() : Activity.IDLE;
      boolean moves =
          activity == Activity.MOVING || (activity != Activity.BLOCKED && isMoving(seat.owner));
      if (moves && !seat.stateful && seat.holder.get() != null) {
        progressed();
      } else if (moves) {
        hope();
      }
    }
    lastReport = System.nanoTime();
  }

  private long secondsSince(long one, long other) {
    return TimeUnit.NANOSECONDS.toSeconds(Math.min(lastReport - one, lastReport - other));
  }

  private static boolean isMoving(@Nullable Thread owner) {
    return owner != null
        && Activity.isMoving(owner)
        && !(LockSupport.getBlocker(owner) instanceof LanePool);
  }

  private EnclaveException deadlock(long seconds) {
    return new EnclaveException(
        "All "
            + limit
            + " enclave threads have been blocked, or kept for their locks or thread-locals, for "
            + seconds
            + " seconds, so this call cannot start. Raise <Jvm threads=\"...\"/> in genet.xml. [GEN655]");
  }
}
