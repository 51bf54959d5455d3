package dev.genet.internal.channel;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.util.function.LongConsumer;

/**
 * Handles that the other side counts as sent. They come ahead of their message, so that this side
 * can account for them even if it never decodes that.
 */
final class Announcement {
  private final Cursor untrusted;
  private final int end;
  private int settled;

  Announcement(Message numbers) {
    untrusted = numbers.cursor();
    end = numbers.size();
  }

  static boolean isOne(Delivery delivery) {
    int size = delivery.message.size();
    return delivery.signal == Signal.HANDLES && size > 0 && size % Long.BYTES == 0;
  }

  /** Call it once their message has been decoded or dropped. After an error it goes on. */
  void settle(LongConsumer receipts) {
    for (; settled < end; settled += Long.BYTES) {
      receipts.accept(untrusted.moveTo(settled, end).getLong());
    }
  }
}
