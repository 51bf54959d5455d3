package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a call that holds a lane: it sends the request, and serves the enclave until the
 * reply comes. Wherever an {@link Error} ends {@link #run}, {@link #finish} leaves the lane ready
 * for the next call. That may fail too, and can be repeated by any thread.
 */
final class Exchange implements Runnable {
  private static final Message NOTHING = new Message(0);

  final Delivery reply = new Delivery(Integer.MAX_VALUE);

  /** Set for as long as it may hold a seat, or a place in the queue. */
  volatile @Nullable Thread caller;

  /** The first that the host's own code threw, in a callback or in a stream that was printed to. */
  @Nullable Throwable hostFailure;

  private final Connection connection;
  private LanePool.@Nullable Seat seat;

  /** Set while the request may be on its way, or its reply is. */
  private @Nullable Lane lane;

  private int number;
  private long began;
  private int interruptsSent;
  private boolean interruptedWhileSending;
  private boolean owesInterrupt;
  private int flagsToHeed;
  private @Nullable Grants grants;

  Exchange(Connection connection) {
    this.connection = connection;
  }

  /** {@code arguments} holds the call's callbacks, if it has any. */
  void run(Signal signal, Message request, @Nullable Object @Nullable [] arguments, long now)
      throws ChannelClosedException {
    began = now;
    caller = Thread.currentThread();
    LanePool.Seat taken = connection.lanes.take(this, now);
    seat = taken;
    number = taken.lane.calls() + 1;
    lane = taken.lane;
    owesInterrupt = Thread.interrupted();
    taken.lane.send(signal, owesInterrupt ? Flags.INTERRUPTED : 0, request, this);
    if (interruptedWhileSending) {
      run();
    }
    while (!hasReply(taken.lane)) {
      dispose(taken.lane);
      taken.lane.receive(reply, this);
      if (taken.lane.isOfLatestCall(reply)) {
        serve(taken.lane, arguments);
      }
    }
    leave();
  }

  /** Passes on an interrupt that came while this call waited. */
  @Override
  public void run() {
    LanePool.Seat current = Objects.requireNonNull(seat);
    owesInterrupt = true;
    if (current.lane.calls() != number) {
      // The request may never arrive, and then another call would get its number.
      interruptedWhileSending = true;
      return;
    }
    interruptsSent++;
    try {
      Message which = new Message(Integer.MAX_VALUE).putCount(current.number).putInt(number);
      connection.channel.controlLane().post(Signal.INTERRUPT, which);
    } catch (ChannelClosedException e) {
      // The wait that called this fails next.
    }
  }

  /**
   * Waits for a method that still runs, drops all that it sends, and makes this ready for reuse.
   */
  void finish() {
    Lane held = lane;
    try {
      while (held != null && held.calls() == number && !hasReply(held)) {
        dispose(held);
        held.receive(reply, this);
      }
    } catch (ChannelClosedException enclaveGone) {
      // Nothing more will come.
    }
    if (caller != null) {
      leave();
    }
    settleGrants();
    reply.message.clear();
    reply.signal = Signal.HELLO;
    hostFailure = null;
    interruptsSent = 0;
    interruptedWhileSending = false;
  }

  private boolean hasReply(Lane held) {
    return reply.signal.role == Signal.Role.REPLY && held.isOfLatestCall(reply);
  }

  private void serve(Lane held, @Nullable Object @Nullable [] arguments)
      throws ChannelClosedException {
    if (reply.tooLarge) {
      throw new OutOfMemoryError("The host has no memory for what the enclave sent");
    } else if (reply.signal.isBatch()) {
      Feeding.serve(reply, held, this);
      return;
    }
    try {
      if (reply.signal == Signal.PRINT || reply.signal == Signal.PRINT_LATER) {
        Output.print(reply.message);
      } else if (reply.signal == Signal.CALLBACK && hostFailure == null) {
        // After a failure the rest are dropped: the plain program would not have got to them.
        Replay.run(connection, Objects.requireNonNull(arguments), reply.message);
      }
    } catch (Throwable thrown) {
      if (hostFailure == null) {
        hostFailure = thrown;
      }
    }
  }

  /** Does what the last message needs, whether or not it was served. */
  private void dispose(Lane held) throws ChannelClosedException {
    if (reply.signal == Signal.HANDLES) {
      grants = new Grants(reply.message, grants);
      reply.signal = Signal.HELLO;
    } else if (reply.signal == Signal.CALLBACK) {
      settleGrants();
    } else if (held.owesAnswerTo(reply)) {
      held.send(reply.signal.isBatch() ? Signal.FEED_FAILED : Signal.PRINTED, 0, NOTHING, this);
    }
  }

  private void settleGrants() {
    for (; grants != null; grants = grants.earlier) {
      grants.settle(connection.proxies);
    }
  }

  private void leave() {
    Lane held = lane;
    if (held != null && held.calls() == number && hasReply(held)) {
      int delivered = reply.flags >>> Flags.INTERRUPTS_SHIFT;
      owesInterrupt =
          (reply.flags & Flags.INTERRUPTED) != 0
              || delivered != (interruptsSent & Flags.INTERRUPTS_MASK);
      flagsToHeed = reply.flags;
    }
    lane = null;
    LanePool.Seat taken = seat;
    seat = null;
    if (taken != null) {
      connection.lanes.giveBack(taken, began);
    } else {
      connection.lanes.withdraw(this, began);
    }
    heedFlags();
    if (owesInterrupt) {
      Objects.requireNonNull(caller).interrupt();
      owesInterrupt = false;
    }
    caller = null;
  }

  private void heedFlags() {
    if ((flagsToHeed & Flags.MEMORY_LOW) != 0) {
      // Proxies are tiny, so this heap may feel no need to find the ones that were dropped.
      System.gc();
    }
    if ((flagsToHeed & Flags.THREADS_STARTED) != 0) {
      connection.keepAlive.change(1);
    }
    flagsToHeed = 0;
  }
}
