package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Failure;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/** The outcome of a call, or a call to the host, encoded in private memory. */
final class Reply {
  /** Null, and no changes to anything. */
  static final Reply NOTHING = new Reply(Signal.RETURNED, new Message(0), null);

  private static final Reply NO_STACK = failing(new StackOverflowError());
  private static final Reply NO_MEMORY = failing(new OutOfMemoryError());

  final Signal signal;
  final Message message;

  /** The handles in it, until the host has been told of them. */
  private Exports.@Nullable Batch handles;

  /** What wrote the objects in it, if it has any. */
  @Nullable Encoder encoder;

  Reply(Signal signal, Message message, Exports.@Nullable Batch handles) {
    this.signal = signal;
    this.message = message;
    this.handles = handles;
  }

  /** For a call that there was no stack or memory to answer. Allocates nothing. */
  static Reply failure(VirtualMachineError cause) {
    return Refusal.lackOfMemoryIn(cause) != null ? NO_MEMORY : NO_STACK;
  }

  private static Reply failing(Error cause) {
    return new Reply(Signal.FAILED, Failure.messageFor(cause), null);
  }

  /** Comes before the message, so that the host releases them even if it cannot use that. */
  void announceHandles(Conversation conversation) throws ChannelClosedException {
    if (handles != null) {
      conversation.lane.send(Signal.HANDLES, 0, handles.announcement(), conversation.interrupts);
      handles = null;
    }
  }

  /** For one that is not sent after all. */
  void cancel() {
    if (handles != null) {
      handles.cancel();
      handles = null;
    }
  }
}
