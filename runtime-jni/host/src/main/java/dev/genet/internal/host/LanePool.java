package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lends call lanes to host threads. A thread keeps its lane, and so its enclave thread, until all
 * lanes are given out and another thread needs one. A change of owner costs a fresh enclave thread,
 * so an owner that makes call after call may pass the queue for a while.
 */
final class LanePool {
  private static final long PATIENCE_SECONDS = 10;
  private static final long PROBE_MILLIS = 500;

  /** How long an owner may pass the queue. */
  private static final long LEASE_NANOS = 100_000_000;

  /** An owner whose last pause was shorter is expected back, for {@link #POLL_NANOS}. */
  private static final long BRIEF_NANOS = 100_000;

  private static final long POLL_NANOS = 2_000_000;

  private final Channel channel;
  private final Seat[] seats;

  /** Holds a JDK type, so that a container's threads do not pin this class loader. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<int[]> lastSeat = ThreadLocal.withInitial(() -> new int[1]);

  private final Queue<Exchange> queue = new ConcurrentLinkedQueue<>();
  private volatile long lastProgress = System.nanoTime();
  private volatile long lastProbe = System.nanoTime();
  private volatile boolean closed;

  /** A lane, and whose enclave thread serves it. */
  static final class Seat {
    final int number;
    final Lane lane;
    private final AtomicReference<@Nullable Exchange> holder = new AtomicReference<>();
    private volatile @Nullable Thread owner;

    /** The owner writes these before it gives the seat back. */
    private long leaseEnd;

    private long lastUse;
    private boolean pausedBriefly;

    Seat(int number, Lane lane) {
      this.number = number;
      this.lane = lane;
    }

    private boolean expectsOwner(long now) {
      return pausedBriefly && now - leaseEnd < 0 && now - lastUse < POLL_NANOS;
    }
  }

  LanePool(Channel channel, int threads) {
    this.channel = channel;
    seats = new Seat[threads];
    Arrays.setAll(seats, number -> new Seat(number, channel.callLane(number)));
  }

  /** If this throws, {@link #withdraw} must follow. */
  Seat take(Exchange exchange, long now) throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    int[] last = lastSeat.get();
    Seat seat = seats[last[0]];
    if (seat.owner == caller
        && (queue.isEmpty() || now - seat.leaseEnd < 0)
        && seat.holder.compareAndSet(null, exchange)) {
      seat.pausedBriefly = now - seat.lastUse < BRIEF_NANOS;
    } else {
      Seat usual = seat;
      seat = queueUp(exchange, caller);
      seat.leaseEnd = System.nanoTime() + LEASE_NANOS;
      seat.pausedBriefly = false;
      // A callback that calls the enclave borrows a second seat, and then goes back to its first.
      if (usual.owner != caller) {
        last[0] = seat.number;
      }
    }
    if (seat.owner != caller) {
      seat.owner = null;
      Message assignment = new Message(Integer.MAX_VALUE);
      seat.lane.post(
          Signal.ASSIGN, assignment.putText(caller.getName()).putBoolean(caller.isDaemon()));
      seat.owner = caller;
    }
    return seat;
  }

  /** {@code began} is when the call did, which saves reading the clock while nobody waits. */
  void giveBack(Seat seat, long began) {
    long now = queue.isEmpty() ? began : System.nanoTime();
    seat.lastUse = now;
    boolean expected = seat.expectsOwner(now);
    seat.holder.set(null);
    Exchange first = queue.peek();
    if (first != null) {
      lastProgress = System.nanoTime();
      if (!expected) {
        wake(first);
      }
    }
  }

  /** Takes from an exchange whatever it still has: a place in the queue, or a seat. */
  void withdraw(Exchange exchange, long began) {
    queue.remove(exchange);
    for (Seat seat : seats) {
      if (seat.holder.get() == exchange) {
        giveBack(seat, began);
      }
    }
  }

  void reportBlocked(boolean allBlocked) {
    if (!allBlocked) {
      lastProgress = System.nanoTime();
    }
  }

  void close() {
    closed = true;
    queue.forEach(LanePool::wake);
  }

  private static void wake(@Nullable Exchange waiting) {
    if (waiting != null) {
      LockSupport.unpark(waiting.caller);
    }
  }

  private Seat queueUp(Exchange exchange, Thread caller) throws ChannelClosedException {
    long since = System.nanoTime();
    boolean interrupted = false;
    queue.add(exchange);
    try {
      while (!closed) {
        boolean first = queue.peek() == exchange;
        if (first) {
          Seat seat = takeBest(exchange, caller);
          if (seat != null) {
            return seat;
          }
          probe();
        }
        long now = System.nanoTime();
        if (TimeUnit.NANOSECONDS.toSeconds(Math.min(now - since, now - lastProgress))
            >= PATIENCE_SECONDS) {
          throw allBlocked();
        }
        LockSupport.parkNanos(
            this, first ? POLL_NANOS : TimeUnit.MILLISECONDS.toNanos(PROBE_MILLIS));
        interrupted |= Thread.interrupted();
      }
      throw new ChannelClosedException("the enclave is gone");
    } finally {
      queue.remove(exchange);
      wake(queue.peek());
      if (interrupted) {
        caller.interrupt();
      }
    }
  }

  /** The caller's own seat, else one that nobody will miss, else the one idle for longest. */
  private @Nullable Seat takeBest(Exchange exchange, Thread caller) {
    while (true) {
      Seat best = null;
      long now = System.nanoTime();
      for (Seat seat : seats) {
        if (seat.holder.get() == null
            && (seat.owner == caller || !seat.expectsOwner(now))
            && (best == null || isBetter(seat, best, caller))) {
          best = seat;
        }
      }
      if (best == null || best.holder.compareAndSet(null, exchange)) {
        return best;
      }
    }
  }

  private static boolean isBetter(Seat seat, Seat other, Thread caller) {
    int difference = claimOn(seat, caller) - claimOn(other, caller);
    return difference != 0 ? difference < 0 : seat.lastUse - other.lastUse < 0;
  }

  private static int claimOn(Seat seat, Thread caller) {
    Thread owner = seat.owner;
    if (owner == caller) {
      return 0;
    }
    return owner == null ? 2 : owner.isAlive() ? 3 : 1;
  }

  private void probe() throws ChannelClosedException {
    long now = System.nanoTime();
    if (TimeUnit.NANOSECONDS.toMillis(now - lastProbe) >= PROBE_MILLIS) {
      lastProbe = now;
      channel.controlLane().post(Signal.ALL_BLOCKED, new Message(0));
    }
  }

  private EnclaveException allBlocked() {
    return new EnclaveException(
        "All "
            + seats.length
            + " enclave threads have been blocked for "
            + PATIENCE_SECONDS
            + " seconds, so this call cannot start. Raise <Jvm threads=\"...\"/> in genet.xml. [GEN655]");
  }
}
