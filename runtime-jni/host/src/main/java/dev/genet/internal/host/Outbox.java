package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.SentHandles;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/** Where the host encodes one call or reply after another. */
final class Outbox {
  final Workspace workspace;

  /** The host's handles in the message, if it has any, until the enclave has been told of them. */
  @Nullable SentHandles handles;

  /** The last exception that was encoded here as a callback's. It outlasts its message. */
  @Nullable Throwable thrown;

  /** The object whose answer this holds, if it has work to do afterwards. */
  @Nullable FollowUp answering;

  Outbox(int byteLimit) {
    workspace = new Workspace(new Message(byteLimit));
  }

  void send(Conversation conversation, Signal signal, int flags) throws ChannelClosedException {
    if (handles != null) {
      conversation.lane.send(Signal.HANDLES, 0, handles.announcement(), conversation.interrupts);
      handles = null;
    }
    conversation.pass(signal, flags, workspace.message);
  }

  void followUp() {
    FollowUp due = answering;
    answering = null;
    if (due != null) {
      due.followUp();
    }
  }

  /** Makes this ready for another message, whether or not the last was sent. */
  void clear() {
    if (handles != null) {
      handles.cancel();
      handles = null;
    }
    workspace.clear();
  }
}
