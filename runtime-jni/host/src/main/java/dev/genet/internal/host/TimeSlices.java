package dev.genet.internal.host;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Has threads that do nothing but make quick calls take turns. Such a call is ten times cheaper
 * while its two threads have a core each, which they never do if more of them compete. A thread
 * that works between its calls, or whose calls are slow, does not wait here.
 *
 * <p>A turn is only a reserved stretch of time, so nobody has to give it back.
 */
final class TimeSlices {
  private static final long TURN_NANOS = 4_000_000;

  /** A longer pause between two calls shows that the thread has work of its own. */
  private static final long PAUSE_NANOS = 3_000;

  private static final long CALLS_WITHOUT_PAUSE = 16;

  /** A turn with fewer calls was not worth the others' wait. */
  private static final long CALLS_PER_GOOD_TURN = 400;

  /**
   * The first turns are poor anyway, until all the others have lined up. So is each in which Linux
   * wakes both threads on one core, which in a virtual machine may be every third.
   */
  private static final int POOR_TURNS_IN_A_ROW = 16;

  /** After those, nobody waits for a while. That doubles each time, until a turn is good. */
  private static final long SHORTEST_REST_NANOS = 100_000_000;

  private static final long LONGEST_REST_NANOS = 3_200_000_000L;

  /** A thread's state. An array is a JDK type, so that the thread does not pin this loader. */
  private static final int LAST_RETURN = 0;

  private static final int CALLS = 1;
  private static final int TURN_END = 2;
  private static final int IN_TURN = 3;

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<long[]> states = new ThreadLocal<>();

  /** When each pair of cores is next free. */
  private final long[] freeAt;

  private final Queue<Thread> waiting = new ConcurrentLinkedQueue<>();
  private volatile long restEnd = System.nanoTime();
  private long restNanos = SHORTEST_REST_NANOS;
  private int poorTurns;

  TimeSlices(int cores) {
    freeAt = new long[Math.max(1, cores / 2)];
    Arrays.fill(freeAt, System.nanoTime());
  }

  /** Returns the thread's state, for {@link #returned}. */
  long[] await(long now) {
    long[] state = states.get();
    if (state == null) {
      state = new long[IN_TURN + 1];
      states.set(state);
    }
    if (state[IN_TURN] != 0 && now - state[TURN_END] < 0) {
      state[CALLS]++;
      return state;
    }
    if (state[IN_TURN] != 0) {
      state[IN_TURN] = 0;
      judge(state[CALLS] >= CALLS_PER_GOOD_TURN, now);
    }
    state[CALLS] = now - state[LAST_RETURN] > PAUSE_NANOS ? 0 : state[CALLS] + 1;
    if (state[CALLS] >= CALLS_WITHOUT_PAUSE && !isResting(now)) {
      takeTurn(state, now);
    }
    return state;
  }

  static void returned(long[] state, long now) {
    state[LAST_RETURN] = now;
  }

  /** An interrupt ends the wait, and stays set for the call. */
  private void takeTurn(long[] state, long now) {
    long start = reserve(now);
    Thread caller = Thread.currentThread();
    if (start != now) {
      waiting.add(caller);
      for (long time = now;
          time - start < 0 && !isResting(time) && !caller.isInterrupted();
          time = System.nanoTime()) {
        LockSupport.parkNanos(this, start - time);
      }
      waiting.remove(caller);
    }
    state[CALLS] = 0;
    state[IN_TURN] = isResting(System.nanoTime()) ? 0 : 1;
    state[TURN_END] = start + TURN_NANOS;
  }

  private boolean isResting(long now) {
    return now - restEnd < 0;
  }

  private synchronized void judge(boolean good, long now) {
    if (good) {
      poorTurns = 0;
      restNanos = SHORTEST_REST_NANOS;
    } else if (!isResting(now) && ++poorTurns == POOR_TURNS_IN_A_ROW) {
      poorTurns = 0;
      restEnd = now + restNanos;
      restNanos = Math.min(LONGEST_REST_NANOS, 2 * restNanos);
      Arrays.fill(freeAt, now);
      waiting.forEach(LockSupport::unpark);
    }
  }

  private synchronized long reserve(long now) {
    int first = 0;
    for (int pair = 1; pair < freeAt.length; pair++) {
      first = freeAt[pair] - freeAt[first] < 0 ? pair : first;
    }
    long start = freeAt[first] - now < 0 ? now : freeAt[first];
    freeAt[first] = start + TURN_NANOS;
    return start;
  }
}
