package dev.genet.internal.enclave;

import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;

/** The outcome of a call, encoded in private memory. */
final class Reply {
  /** Null, and no changes to anything. */
  static final Reply NOTHING = new Reply(Signal.RETURNED, new Message(0));

  final Signal signal;
  final Message message;

  Reply(Signal signal, Message message) {
    this.signal = signal;
    this.message = message;
  }
}
