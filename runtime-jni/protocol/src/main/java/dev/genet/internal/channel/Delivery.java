package dev.genet.internal.channel;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A whole message, as received. It may be received into again, which ends its old message. */
public final class Delivery {
  private final int limit;
  public Signal signal = Signal.HELLO;
  public int flags;

  /** Empty if the message was {@link #tooLarge}. */
  public Message message;

  public boolean tooLarge;

  private @Nullable Announcement handles;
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

  /** Takes the other's message, and gives it this one's memory in return. */
  void takeFrom(Delivery other, @Nullable Announcement announced) {
    Message spare = message;
    Cursor spareCursor = cursor;
    message = other.message;
    cursor = other.cursor;
    other.message = spare;
    other.cursor = spareCursor;
    signal = other.signal;
    flags = other.flags;
    tooLarge = other.tooLarge;
    handles = announced;
  }

  /** Ends its message, and counts the handles that were announced for that. */
  void release(LongConsumer receipts) {
    message.clear();
    if (handles != null) {
      handles.settle(receipts);
      handles = null;
    }
  }
}
