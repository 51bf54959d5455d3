package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Failure;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/** Serves what the enclave sends on a lane, on the host thread that waits there. */
final class Responder {
  private static final Message NOTHING = new Message(0);

  /** The first that a stream or a logger threw when the enclave wrote to it. */
  @Nullable Throwable outputFailure;

  private final Connection connection;
  private @Nullable Outbox reply;

  Responder(Connection connection) {
    this.connection = connection;
  }

  /** {@code place} is the current thread's. If this throws, the request may still be open. */
  void serve(Conversation conversation, Delivery request, int[] place)
      throws ChannelClosedException {
    heed(conversation);
    int outerLane = place[Places.LANE];
    int outerDepth = place[Places.DEPTH];
    // The enclave takes no call while it waits for output, so such a call uses another lane.
    place[Places.LANE] = Places.NO_LANE;
    try {
      if (request.signal == Signal.PRINT || request.signal == Signal.LOG) {
        output(conversation, request);
      } else if (request.signal.role == Signal.Role.REQUEST) {
        place[Places.DEPTH] = conversation.lane.depth();
        place[Places.LANE] = conversation.lane.number;
        try {
          answer(conversation, request);
        } finally {
          place[Places.LANE] = Places.NO_LANE;
          if (reply != null) {
            reply.followUp();
          }
        }
      }
    } finally {
      place[Places.LANE] = outerLane;
      place[Places.DEPTH] = outerDepth;
    }
  }

  /** Acts on the flags that have arrived. If it throws, it may be repeated. */
  void heed(Conversation conversation) {
    for (; conversation.threadStarts > 0; conversation.threadStarts--) {
      connection.keepAlive.change(1);
    }
    if ((conversation.news & Flags.MEMORY_LOW) != 0) {
      // Proxies are tiny, so this heap may feel no need to find the ones that were dropped.
      System.gc();
    }
    if ((conversation.news & Flags.HAS_HOOKS) != 0 && !connection.hooks.exist()) {
      connection.hooks.expect();
    }
    conversation.news = 0;
  }

  @Nullable Throwable thrownByCallback() {
    return reply == null ? null : reply.thrown;
  }

  /** Makes this ready for another call. */
  void clear() {
    if (reply != null) {
      reply.clear();
      reply.thrown = null;
    }
    outputFailure = null;
  }

  static void requireWhole(Delivery delivery) {
    if (delivery.tooLarge) {
      throw new OutOfMemoryError("The host has no memory for what the enclave sent");
    }
  }

  private void output(Conversation conversation, Delivery request) throws ChannelClosedException {
    requireWhole(request);

    Message answer = NOTHING;
    try {
      answer = Output.serve(request, connection.logs);
    } catch (Throwable thrown) {
      if (outputFailure == null) {
        outputFailure = thrown;
      }
    }
    conversation.lane.send(Signal.ANSWER, 0, answer, conversation.interrupts);
  }

  private void answer(Conversation conversation, Delivery request) throws ChannelClosedException {
    int depth = conversation.lane.depth();
    conversation.interrupts.take(request.flags);
    if (reply == null) {
      reply = new Outbox(connection.boundary.byteLimit);
    }
    Outbox outbox = reply;
    Signal signal;
    try {
      requireWhole(request);
      signal = connection.hostCalls.answer(request, outbox, (SharedInput) conversation.openCall);
    } catch (RuntimeException | Error unanswered) {
      outbox.clear();
      conversation.unwindTo(depth);
      conversation.pass(Signal.FAILED, 0, Failure.messageFor(unanswered));
      return;
    }
    conversation.unwindTo(depth);
    outbox.send(conversation, signal, connection.logs.flagsFor(conversation));
    outbox.clear();
  }
}
