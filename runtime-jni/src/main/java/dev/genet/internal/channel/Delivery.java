package dev.genet.internal.channel;

import dev.genet.internal.wire.Message;

/** A whole message, as received. */
public final class Delivery {
  public final Signal signal;
  public final int flags;

  /** Empty if the message was {@link #tooLarge}. */
  public final Message message;

  public final boolean tooLarge;

  Delivery(Signal signal, int flags, Message message, boolean tooLarge) {
    this.signal = signal;
    this.flags = flags;
    this.message = message;
    this.tooLarge = tooLarge;
  }
}
