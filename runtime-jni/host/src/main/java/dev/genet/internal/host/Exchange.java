package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Failure;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Refusal;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The part of a call that holds a lane: it sends the request, and serves the enclave until the
 * reply comes. A call from within a callback goes on that callback's lane.
 *
 * <p>Wherever an {@link Error} ends {@link #run}, {@link #finish} leaves the lane ready for the
 * next call. That may fail too, and can be repeated by any thread.
 */
final class Exchange {
  private static final long MILLIS_FOR_A_HOPELESS_CALL = 10_000;

  final Outbox request;
  final Delivery reply = new Delivery(Integer.MAX_VALUE);

  /** Set for as long as it may hold a seat, or a place in the queue. */
  volatile @Nullable Thread caller;

  /** Null for a bare call. */
  @Nullable SharedInput input;

  /** The innermost call with values in which this one nests. */
  @Nullable SharedInput enclosing;

  private final Connection connection;
  private final Responder responder;
  private @Nullable Seat seat;
  private @Nullable Conversation lastUsed;
  private long began;
  private boolean leftFrozen;

  Exchange(Connection connection) {
    this.connection = connection;
    request = new Outbox(connection.boundary.byteLimit);
    responder = new Responder(connection);
  }

  /** Sends {@link #request}. Then {@link #reply} is RETURNED, THREW or REFUSED. */
  void run(Signal signal, long now) throws ChannelClosedException {
    int[] place = connection.places.ofCurrentThread();
    if (place[Places.LANE] == Places.NO_LANE) {
      began = now;
      caller = Thread.currentThread();
      Seat taken = connection.lanes.take(this, place, now);
      seat = taken;
      try {
        converse(taken.conversation, 0, signal, place);
      } catch (EnclaveException e) {
        leftFrozen = connection.channel.isFrozen();
        throw e;
      }
      leave();
    } else {
      runNested(connection.channel.byNumber(place[Places.LANE]), signal, place);
    }
    Responder.requireWhole(reply);
    Failure.throwIfFailed(reply, "The enclave");
  }

  /** Whether the enclave was frozen when the caller stopped waiting for it. */
  boolean leftFrozen() {
    return leftFrozen;
  }

  /** The first that a stream of the host's threw when the call printed to it. */
  @Nullable Throwable outputFailure() {
    return responder.outputFailure;
  }

  /** The last that a callback threw during the call. */
  @Nullable Throwable thrownByCallback() {
    return responder.thrownByCallback();
  }

  /** In the plain program, too, it would be the nesting that exhausts the stack. */
  void passOnOverflowIfNested(Refusal reason) {
    if (connection.places.ofCurrentThread()[Places.LANE] != Places.NO_LANE) {
      reason.passOnIfOfStack();
    }
  }

  /**
   * Waits for a method that still runs, drops all that it sends, and makes this ready for reuse.
   */
  void finish() {
    Seat taken = seat;
    if (taken != null) {
      try {
        taken.conversation.unwindTo(0);
      } catch (ChannelClosedException enclaveGone) {
        // Nothing more will come.
      }
      taken.conversation.dropAnnouncement();
      taken.conversation.interrupts.restore();
      responder.heed(taken.conversation);
    }
    if (caller != null) {
      leave();
    }
    if (lastUsed != null) {
      lastUsed.release(reply);
      lastUsed = null;
    }
    request.clear();
    responder.clear();
    input = null;
    enclosing = null;
    leftFrozen = false;
  }

  /** The lane is the callback's, which unwinds what this cannot. So finishing leaves it alone. */
  private void runNested(Conversation conversation, Signal signal, int[] place)
      throws ChannelClosedException {
    int depth = place[Places.DEPTH];
    try {
      converse(conversation, depth, signal, place);
    } catch (ChannelClosedException | RuntimeException | Error e) {
      conversation.interrupts.restore();
      if (input != null && input.isGivenUp()) {
        unwindOrStop(conversation, depth);
      } else {
        conversation.unwindTo(depth);
      }
      throw e;
    }
  }

  /** The outer call needs the same enclave thread, so it cannot go on while that polls in vain. */
  private void unwindOrStop(Conversation conversation, int depth) {
    AtomicBoolean unwound = new AtomicBoolean();
    connection.later(
        "genet-stopper",
        MILLIS_FOR_A_HOPELESS_CALL,
        () -> {
          if (!unwound.get()) {
            connection.stop();
          }
        });
    try {
      conversation.unwindTo(depth);
    } catch (ChannelClosedException stopped) {
      // The caller hears why the call was given up, and the outer call that the enclave has ended.
    } finally {
      unwound.set(true);
    }
  }

  private void converse(Conversation conversation, int depth, Signal signal, int[] place)
      throws ChannelClosedException {
    lastUsed = conversation;
    SharedInput shared = input;
    Runnable onInterrupt =
        shared == null || shared.polled == null
            ? conversation.interrupts
            : () -> giveUpOrForward(shared, conversation);
    SharedInput outer = (SharedInput) conversation.openCall;
    enclosing = outer;
    try {
      if (shared != null) {
        shared.nestIn(outer);
        conversation.openCall = shared;
      }
      conversation.unwindTo(depth);
      request.send(conversation, signal, connection.logs.flagsFor(conversation));
      conversation.receive(reply, onInterrupt);
      while (conversation.lane.depth() > depth) {
        if (input != null && reply.signal == Signal.CALLBACK) {
          input.calledBack();
        }
        responder.serve(conversation, reply, place);
        conversation.receive(reply, onInterrupt);
      }
    } catch (RuntimeException | Error e) {
      conversation.failure = e;
      throw e;
    } finally {
      conversation.openCall = outer;
    }
    conversation.interrupts.take(reply.flags);
    responder.heed(conversation);
  }

  /** The callee hears of the interrupt either way, which may end it. */
  private static void giveUpOrForward(SharedInput shared, Conversation conversation) {
    conversation.interrupts.run();
    if (shared.isGivenUp()) {
      conversation.interrupts.disown();
      throw shared.giveUp();
    }
  }

  private void leave() {
    Seat taken = seat;
    seat = null;
    if (taken != null) {
      connection.lanes.giveBack(taken, began);
    } else {
      connection.lanes.withdraw(this, began);
    }
    caller = null;
  }
}
