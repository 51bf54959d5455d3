package dev.genet.internal.host;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Interrupts;
import dev.genet.internal.wire.Cursor;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lends call lanes to host threads. A thread keeps its seat, and so its enclave thread, for as long
 * as it lives. Only past the limit does another take the seat over, and only if the enclave thread
 * holds nothing of the application's. That costs a fresh enclave thread, so an owner that makes
 * call after call may pass the queue for a while.
 *
 * <p>A caller that is interrupted in the queue gets a seat of the reserve. Its method then runs
 * with the interrupt status set, and does what it would do in the plain program.
 */
final class LanePool {
  /** How long an owner may pass the queue. */
  private static final long LEASE_NANOS = 100_000_000;

  /** An owner whose last pause was shorter is expected back, for {@link #POLL_NANOS}. */
  private static final long BRIEF_NANOS = 100_000;

  private static final long POLL_NANOS = 2_000_000;

  /** Whose a seat is, in the order in which a caller prefers them. */
  private static final int CALLERS = 0;

  private static final int NOBODYS = 1;
  private static final int LIVING = 2;

  private final Channel channel;
  private final int limit;
  private final DeadlockWatch deadlocks;
  private final Queue<Exchange> queue = new ConcurrentLinkedQueue<>();

  /** The first {@link #made} exist. Those from {@link #limit} on are the reserve. */
  private final Seat[] seats;

  private volatile int made;
  private volatile boolean closed;

  LanePool(Channel channel, int threads) {
    this.channel = channel;
    limit = threads;
    seats = new Seat[channel.callLanes];
    deadlocks = new DeadlockWatch(channel.controlLane(), threads);
  }

  /** {@code place} is the current thread's. If this throws, {@link #withdraw} must follow. */
  Seat take(Exchange exchange, int[] place, long now) throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    Seat usual = place[Places.SEAT] < made ? seats[place[Places.SEAT]] : null;
    if (usual != null
        && usual.index < limit
        && usual.owner == caller
        && (queue.isEmpty() || now - usual.leaseEnd < 0)
        && usual.tryHold(exchange)) {
      if (usual.owner == caller) {
        usual.pausedBriefly = now - usual.lastUse < BRIEF_NANOS;
        unpin(usual);
        return usual;
      }
      usual.holder.set(null);
    }
    Seat seat = queueUp(exchange, usual);
    seat.leaseEnd = System.nanoTime() + LEASE_NANOS;
    seat.pausedBriefly = false;
    // A stream that calls the enclave while it is printed to borrows a second seat.
    if (usual == null || usual.owner != caller) {
      place[Places.SEAT] = seat.index;
    }
    if (seat.owner != caller) {
      seat.assign();
      deadlocks.progressed();
    }
    unpin(seat);
    return seat;
  }

  /** {@code began} is when the call did, which saves reading the clock while nobody waits. */
  void giveBack(Seat seat, long began) {
    long now = queue.isEmpty() ? began : System.nanoTime();
    seat.lastUse = now;
    boolean expected = expectsOwner(seat, now);
    seat.holder.set(null);
    Exchange first = queue.peek();
    if (first != null) {
      deadlocks.hope();
      if (!expected) {
        wake(first);
      }
    }
  }

  /** Takes from an exchange whatever it still has: a place in the queue, or a seat. */
  void withdraw(Exchange exchange, long began) {
    queue.remove(exchange);
    for (int index = 0; index < made; index++) {
      if (seats[index].holder.get() == exchange) {
        giveBack(seats[index], began);
      }
    }
  }

  boolean hasDeadOwners() {
    for (int index = 0; index < made; index++) {
      if (seats[index].hasDeadOwner()) {
        return true;
      }
    }
    return false;
  }

  /** Ends the partners of threads that have ended, and so frees their thread-locals. */
  void sweep() throws ChannelClosedException {
    for (int index = 0; index < made; index++) {
      Seat seat = seats[index];
      if (seat.hasDeadOwner() && seat.tryHold(this)) {
        try {
          if (seat.hasDeadOwner()) {
            seat.vacate();
          }
        } finally {
          seat.holder.set(null);
        }
      }
    }
  }

  void report(Cursor survey) {
    deadlocks.report(survey, seats, Math.min(made, limit));
  }

  /** The host thread that has this call lane, if there is one. */
  @Nullable Thread ownerOf(int index) {
    return index >= 0 && index < made ? seats[index].owner : null;
  }

  void close() {
    closed = true;
    wakeAll();
  }

  private Seat queueUp(Exchange exchange, @Nullable Seat usual) throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    long since = System.nanoTime();
    queue.add(exchange);
    try {
      while (!closed) {
        boolean first = queue.peek() == exchange;
        Seat seat = takeAny(exchange, usual, first, caller.isInterrupted());
        if (seat != null) {
          return seat;
        }
        if (channel.isFrozen() && caller.isInterrupted()) {
          throw Interrupts.givenUp();
        }
        deadlocks.check(since);
        boolean interrupted = Thread.interrupted();
        LockSupport.parkNanos(this, first || interrupted ? POLL_NANOS : DeadlockWatch.SURVEY_NANOS);
        if (interrupted) {
          caller.interrupt();
        }
      }
      throw new ChannelClosedException("the enclave is gone");
    } finally {
      queue.remove(exchange);
      wake(queue.peek());
    }
  }

  private @Nullable Seat takeAny(
      Exchange exchange, @Nullable Seat usual, boolean first, boolean interrupted)
      throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    if (usual != null && usual.owner == caller && !isHeldByOwner(usual)) {
      // No other seat will do, since this one may have the caller's state.
      boolean isDue = first || interrupted || usual.stateful || usual.index >= limit;
      if (!isDue || !usual.tryHold(exchange)) {
        return null;
      } else if (usual.owner == caller) {
        if (usual.index < limit || interrupted || usual.hasState()) {
          return usual;
        }
        usual.vacate();
      }
      usual.holder.set(null);
    }
    Seat seat = first || interrupted ? takeBetween(0, limit, exchange) : null;
    return seat == null && interrupted && made >= limit
        ? takeBetween(limit, seats.length, exchange)
        : seat;
  }

  /** The caller's own seat, else one that nobody will miss, else the one idle for longest. */
  private @Nullable Seat takeBetween(int start, int end, Exchange exchange)
      throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    while (true) {
      Seat best = findBest(start, Math.min(end, made), caller);
      boolean grown = (best == null || claimOn(best, caller) == LIVING) && grow(end);
      if (!grown && best == null) {
        return null;
      } else if (!grown && best != null && best.tryHold(exchange)) {
        if (claimOn(best, caller) != LIVING || !best.hasState()) {
          return best;
        }
        best.holder.set(null);
        // Its owner may be among them, and need not wait for its turn now.
        wakeAll();
      }
    }
  }

  private @Nullable Seat findBest(int start, int end, Thread caller) {
    Seat best = null;
    int bestClaim = LIVING;
    long now = System.nanoTime();
    for (int index = start; index < end; index++) {
      Seat seat = seats[index];
      int claim = claimOn(seat, caller);
      if (seat.holder.get() != null
          || (claim == LIVING && (seat.pinned || expectsOwner(seat, now)))) {
        continue;
      }
      if (best == null
          || claim < bestClaim
          || (claim == LIVING && bestClaim == LIVING && seat.lastUse - best.lastUse < 0)) {
        best = seat;
        bestClaim = claim;
      }
    }
    return best;
  }

  private synchronized boolean grow(int end) {
    int count = made;
    if (count >= end) {
      return false;
    }
    seats[count] = new Seat(count, channel.callLane(count));
    made = count + 1;
    return true;
  }

  private static int claimOn(Seat seat, Thread caller) {
    Thread owner = seat.owner;
    return owner == caller ? CALLERS : owner == null || !owner.isAlive() ? NOBODYS : LIVING;
  }

  private static boolean isHeldByOwner(Seat seat) {
    Object holder = seat.holder.get();
    return holder instanceof Exchange && ((Exchange) holder).caller == seat.owner;
  }

  private static boolean expectsOwner(Seat seat, long now) {
    return seat.pausedBriefly && now - seat.leaseEnd < 0 && now - seat.lastUse < POLL_NANOS;
  }

  private static void unpin(Seat seat) {
    if (seat.pinned) {
      seat.pinned = false;
    }
  }

  private void wakeAll() {
    for (Exchange waiting : queue) {
      wake(waiting);
    }
  }

  private static void wake(@Nullable Exchange waiting) {
    if (waiting != null) {
      LockSupport.unpark(waiting.caller);
    }
  }
}
