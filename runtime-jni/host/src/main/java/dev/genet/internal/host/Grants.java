package dev.genet.internal.host;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * Handles that the enclave counts as sent. They are announced ahead of their message, so that the
 * host can account for them even if it never decodes that.
 */
final class Grants {
  final @Nullable Grants earlier;
  private final long[] numbers;
  private int settled;

  Grants(Message announcement, @Nullable Grants earlier) {
    this.earlier = earlier;
    Cursor in = announcement.cursor();
    numbers = new long[in.remaining() / Long.BYTES];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.getLong();
    }
  }

  /** Call it once their message has been decoded or dropped. After an error it goes on. */
  void settle(ProxyTable proxies) {
    for (; settled < numbers.length; settled++) {
      proxies.countReceipt(numbers[settled]);
    }
  }
}
