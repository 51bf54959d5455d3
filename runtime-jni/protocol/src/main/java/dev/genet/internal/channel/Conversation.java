package dev.genet.internal.channel;

import dev.genet.internal.wire.Message;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of the calls on a lane, which nest strictly: a side that waits for a reply may get a
 * request instead, and answers that first.
 *
 * <p>An {@link Error} may end any step, and leave requests open that no code waits for or answers.
 * So whoever is about to send first calls {@link #unwindTo}, with the depth at which it runs.
 */
public final class Conversation {
  public final Lane lane;
  public final Interrupts interrupts;

  /** What {@link #unwindTo} gives as its reason. A field, since setting it must not fail. */
  public @Nullable Throwable failure;

  /** The {@link Flags} of all that has arrived, even if it was dropped. Its reader clears it. */
  public int news;

  /** How many of those had {@link Flags#THREADS_STARTED}. */
  public int threadStarts;

  /** On the host, what it knows of the innermost open call with values. */
  public @Nullable Object openCall;

  /** On the host, how many changes of its loggers' levels this lane has told of. */
  public int levelChanges;

  private final LongConsumer receipts;

  /** All is received here, so that whoever comes next can complete a message. */
  private final Delivery inbox;

  private @Nullable Announcement ofNextMessage;

  Conversation(Lane lane, Interrupts interrupts, int limit, LongConsumer receipts) {
    this.lane = lane;
    this.interrupts = interrupts;
    this.receipts = receipts;
    inbox = new Delivery(limit);
  }

  /** Sends a call or its reply, and with it the thread's interrupt status. */
  public void pass(Signal signal, int flags, Message message) throws ChannelClosedException {
    lane.send(signal, flags | interrupts.pass(), message, interrupts);
  }

  /**
   * Waits for the next message, and gives it to {@code target}, which has this conversation's
   * limit. If it is a call or its reply, {@link Interrupts#take} must follow.
   */
  public void receive(Delivery target) throws ChannelClosedException {
    receive(target, interrupts);
  }

  /**
   * Likewise. {@code onInterrupt} runs {@link #interrupts}, and may then end the wait by throwing.
   */
  public void receive(Delivery target, Runnable onInterrupt) throws ChannelClosedException {
    target.release(receipts);
    await(onInterrupt);
    target.takeFrom(inbox, ofNextMessage);
    ofNextMessage = null;
  }

  /** Sends a request that is no call, and returns its reply. No call may nest in it. */
  public Delivery ask(Signal question, Message message, int limit) throws ChannelClosedException {
    Delivery answer = new Delivery(limit);
    DeferredInterrupt interrupt = new DeferredInterrupt();
    int depth = lane.depth();
    try {
      lane.send(question, 0, message, interrupt);
      while (lane.depth() > depth) {
        if (lane.owesReply()) {
          lane.send(Signal.FAILED, interrupts.counts(), Failure.messageFor(null), interrupt);
        } else {
          lane.receive(answer, interrupt);
        }
      }
      return answer;
    } finally {
      interrupt.restore();
    }
  }

  /**
   * Ends each request beyond this depth. It fails those of the other side, and waits for the
   * replies to its own, which it drops. If it throws, it may be repeated, by any thread.
   */
  public void unwindTo(int depth) throws ChannelClosedException {
    if (lane.depth() <= depth) {
      return;
    }
    DeferredInterrupt deferred = new DeferredInterrupt();
    Runnable onInterrupt = interrupts.isOfCurrentThread() ? interrupts : deferred;
    while (lane.depth() > depth) {
      if (lane.owesReply()) {
        lane.send(Signal.FAILED, interrupts.counts(), Failure.messageFor(failure), onInterrupt);
      } else {
        await(onInterrupt);
        interrupts.keep(inbox.flags);
        inbox.message.clear();
      }
    }
    dropAnnouncement();
    failure = null;
    interrupts.restore();
    deferred.restore();
  }

  /** Counts the handles of a message that was announced, and then lost. */
  public void dropAnnouncement() {
    if (ofNextMessage != null) {
      ofNextMessage.settle(receipts);
      ofNextMessage = null;
    }
  }

  /** Ends a message that {@link #receive} delivered, once it has been decoded or dropped. */
  public void release(Delivery delivery) {
    delivery.release(receipts);
  }

  private void await(Runnable onInterrupt) throws ChannelClosedException {
    do {
      if (Announcement.isOne(inbox)) {
        dropAnnouncement();
        Announcement announced = new Announcement(inbox.message);
        Message unused = inbox.detach();
        ofNextMessage = announced;
      }
      inbox.signal = Signal.HELLO;
      lane.receive(inbox, onInterrupt);
      news |= inbox.flags;
      threadStarts += (inbox.flags & Flags.THREADS_STARTED) != 0 ? 1 : 0;
    } while (Announcement.isOne(inbox));
  }
}
