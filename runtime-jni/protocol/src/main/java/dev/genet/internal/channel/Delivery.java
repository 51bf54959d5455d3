package dev.genet.internal.channel;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;

/** A whole message, as received. It may be received into again, which ends its old message. */
public final class Delivery {
  private final int limit;
  public Signal signal = Signal.HELLO;
  public int flags;

  /** Empty if the message was {@link #tooLarge}. */
  public Message message;

  public boolean tooLarge;

  /** The low bits of the number of its call. */
  int call;

  /** How many messages this side had sent on the lane when it arrived. */
  int sentBefore;

  private Cursor cursor;

  /** For messages of at most {@code limit} bytes. */
  public Delivery(int limit) {
    this.limit = limit;
    message = new Message(limit);
    cursor = message.cursor();
  }

  /** At the start of the message. The result is reused by the next call. */
  public Cursor cursor() {
    return cursor.moveTo(0, message.size());
  }

  /** Gives the message away, to someone who may keep it. */
  public Message detach() {
    Message whole = message;
    Message fresh = new Message(limit);
    cursor = fresh.cursor();
    message = fresh;
    return whole;
  }
}
