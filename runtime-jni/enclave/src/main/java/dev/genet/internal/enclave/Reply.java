package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/** The outcome of a call, or a callback, encoded in private memory. */
final class Reply {
  /** Null, and no changes to anything. */
  static final Reply NOTHING = new Reply(Signal.RETURNED, new Message(0), null);

  final Signal signal;
  final Message message;

  /** The handles in it, until the host has been told of them. */
  private Exports.@Nullable Batch handles;

  Reply(Signal signal, Message message, Exports.@Nullable Batch handles) {
    this.signal = signal;
    this.message = message;
    this.handles = handles;
  }

  /** Comes before the message, so that the host releases them even if it cannot use that. */
  void announceHandles(Lane lane) throws ChannelClosedException {
    if (handles != null) {
      lane.post(Signal.HANDLES, handles.announcement());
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
