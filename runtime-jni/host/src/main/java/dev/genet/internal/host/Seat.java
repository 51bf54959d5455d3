package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A call lane, and the host thread whose partner serves it. Only its holder may use the lane. */
final class Seat {
  final int index;
  final Conversation conversation;
  final AtomicReference<@Nullable Object> holder = new AtomicReference<>();
  volatile @Nullable Thread owner;

  /** Whether the enclave thread held a lock or a thread-local when it was last asked. */
  volatile boolean stateful;

  /** Whether it has run no call since it said so. */
  volatile boolean pinned;

  /** The owner writes these before it gives the seat back. */
  long leaseEnd;

  long lastUse;
  boolean pausedBriefly;

  Seat(int index, Conversation conversation) {
    this.index = index;
    this.conversation = conversation;
  }

  boolean tryHold(Object user) {
    return holder.compareAndSet(null, user);
  }

  boolean hasDeadOwner() {
    Thread current = owner;
    return current != null && !current.isAlive();
  }

  /** Gives the current thread a fresh partner. */
  void assign() throws ChannelClosedException {
    Thread caller = Thread.currentThread();
    disown();
    conversation.interrupts.bind();
    Message assignment = new Message(Integer.MAX_VALUE);
    conversation.lane.post(
        Signal.ASSIGN, assignment.putText(caller.getName()).putBoolean(caller.isDaemon()));
    owner = caller;
  }

  /** Ends the enclave thread. */
  void vacate() throws ChannelClosedException {
    disown();
    conversation.lane.post(Signal.END, new Message(0));
  }

  /** Asks whether the enclave thread holds a lock or a thread-local of the application. */
  boolean hasState() throws ChannelClosedException {
    conversation.unwindTo(0);
    Delivery answer = conversation.ask(Signal.HAS_STATE, new Message(0), 1);
    stateful = answer.signal != Signal.ANSWER || answer.message.size() > 0;
    pinned = stateful;
    return stateful;
  }

  private void disown() throws ChannelClosedException {
    conversation.unwindTo(0);
    owner = null;
    stateful = false;
    pinned = false;
  }
}
