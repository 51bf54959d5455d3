package dev.genet.internal.host;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Read and write locks on any objects, by their identity. A turn gets all its objects at once, so
 * turns cannot deadlock each other. Those of one thread are never in each other's way.
 */
final class Turns {
  /** How often a waiting thread asks its {@link Patience}. */
  static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Those that are held and those that wait, in the order in which they came. */
  private final List<Turn> turns = new ArrayList<>();

  /** For each bit of a signature, the time at which a writer last gave its turn back. */
  private final long[] lastWrites = new long[Long.SIZE];

  /** Counts each turn's start and end. */
  private volatile long time;

  private volatile int count;

  /** Decides how long to wait. */
  interface Patience {
    /** {@code holder} has had {@code key} for all these nanoseconds of the wait. */
    boolean lasts(Turn holder, Object key, long nanos);
  }

  /** Objects, with a bit for each one's hash that tells most lists apart at once. */
  static final class Keys {
    static final Keys NONE = new Keys(Collections.emptyList());

    final List<Object> objects;
    private final long signature;
    private @Nullable Set<Object> set;

    Keys(List<Object> objects) {
      this.objects = objects;
      long bits = 0;
      for (Object object : objects) {
        bits |= 1L << System.identityHashCode(object);
      }
      signature = bits;
    }

    /** Only under the monitor of the turns. */
    private @Nullable Object commonWith(Keys other) {
      if ((signature & other.signature) == 0) {
        return null;
      } else if (objects.size() > other.objects.size()) {
        return other.commonWith(this);
      }
      for (Object object : objects) {
        if (other.contains(object)) {
          return object;
        }
      }
      return null;
    }

    private boolean contains(Object object) {
      if (objects.size() == 1) {
        return objects.get(0) == object;
      }
      if (set == null) {
        Set<Object> all = Collections.newSetFromMap(new IdentityHashMap<>(objects.size()));
        all.addAll(objects);
        set = all;
      }
      return set.contains(object);
    }
  }

  static final class Turn {
    final Thread thread = Thread.currentThread();
    final SharedInput call;

    /** The time at which it began, or 0 while it waits. */
    volatile long stamp;

    private Keys writes;
    private Keys reads;

    Turn(SharedInput call, Keys writes, Keys reads) {
      this.call = call;
      this.writes = writes;
      this.reads = reads;
    }

    boolean onlyReads() {
      return writes.objects.isEmpty();
    }

    private @Nullable Object contestedBy(Keys otherWrites, Keys otherReads) {
      Object key = writes.commonWith(otherWrites);
      key = key != null ? key : writes.commonWith(otherReads);
      return key != null ? key : reads.commonWith(otherWrites);
    }
  }

  long time() {
    return time;
  }

  /**
   * Returns false if patience ran out. However this ends, {@link #giveBack} must follow. An
   * interrupt stays set for the callee, since only that knows whether the program heeds it.
   */
  boolean take(Turn turn, Patience patience) {
    boolean interrupted = false;
    Turn awaited = null;
    long since = 0;
    try {
      for (boolean queued = false; ; queued = true) {
        Turn holder;
        Object key;
        synchronized (this) {
          if (!queued) {
            turns.add(turn);
            count = turns.size();
          }
          holder = turn.stamp == 0 ? start(turn) : null;
          key = holder == null ? null : holder.contestedBy(turn.writes, turn.reads);
        }
        if (holder == null || key == null) {
          return true;
        } else if (holder != awaited) {
          awaited = holder;
          since = System.nanoTime();
        } else if (!patience.lasts(holder, key, System.nanoTime() - since)) {
          return false;
        }
        LockSupport.parkNanos(this, LOOK_NANOS);
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        turn.thread.interrupt();
      }
    }
  }

  /** Gives a turn that is held other keys, unless it would have to wait for them. */
  synchronized boolean tryChange(Turn turn, Keys writes, Keys reads) {
    if (holderAgainst(turn, writes, reads) != null) {
      return false;
    }
    turn.writes = writes;
    turn.reads = reads;
    return true;
  }

  /** Any thread may call this, and again if it threw. */
  synchronized void giveBack(Turn turn) {
    if (!turns.remove(turn)) {
      return;
    }
    long now = time + 1;
    time = now;
    count = turns.size();
    for (long bits = turn.writes.signature; bits != 0; bits &= bits - 1) {
      lastWrites[Long.numberOfTrailingZeros(bits)] = now;
    }
    // Handing over at once keeps this thread's next call from passing those that wait.
    for (int i = 0; i < turns.size(); i++) {
      Turn next = turns.get(i);
      if (next.stamp == 0 && start(next) == null) {
        LockSupport.unpark(next.thread);
      }
    }
  }

  /** Whether nobody has had any turn from that time on. */
  boolean isIdleSince(long start) {
    return count == 0 && time == start;
  }

  /** True only if nobody has had a turn to write one of these objects from that time on. */
  boolean isQuietSince(long start, List<Object> objects) {
    if (isIdleSince(start)) {
      return true;
    }
    Keys keys = new Keys(objects);
    synchronized (this) {
      for (long bits = keys.signature; bits != 0; bits &= bits - 1) {
        if (lastWrites[Long.numberOfTrailingZeros(bits)] > start) {
          return false;
        }
      }
      for (Turn turn : turns) {
        if (turn.stamp != 0 && turn.writes.commonWith(keys) != null) {
          return false;
        }
      }
    }
    return true;
  }

  /** The outermost call of this thread that has a turn to write an object. */
  synchronized @Nullable SharedInput writerOnThisThread(Object key) {
    for (Turn turn : turns) {
      if (turn.thread == Thread.currentThread() && turn.stamp != 0 && turn.writes.contains(key)) {
        return turn.call;
      }
    }
    return null;
  }

  /** Returns the turn that is in the way, if it cannot. */
  private @Nullable Turn start(Turn turn) {
    Turn holder = holderAgainst(turn, turn.writes, turn.reads);
    if (holder == null) {
      long now = time + 1;
      time = now;
      turn.stamp = now;
    }
    return holder;
  }

  private @Nullable Turn holderAgainst(Turn turn, Keys writes, Keys reads) {
    for (int i = 0; i < turns.size(); i++) {
      Turn other = turns.get(i);
      if (other.stamp != 0
          && other.thread != turn.thread
          && other.contestedBy(writes, reads) != null) {
        return other;
      }
    }
    return null;
  }
}
