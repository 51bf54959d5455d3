package dev.genet.internal.flow;

import dev.genet.internal.wire.Secrecy;
import org.jspecify.annotations.Nullable;

/**
 * The array of an adapter's last read. A fresh one is in no cache, which costs more than copying
 * it. Only its own thread may use it again, since only that knows it to have been sent.
 */
final class ReadBuffer {
  private static final int LARGEST_KEPT = 1 << 16;

  final byte[] bytes;
  private final long thread = Thread.currentThread().getId();

  private ReadBuffer(int length) {
    bytes = new byte[length];
  }

  static ReadBuffer of(int length, @Nullable ReadBuffer last) {
    return last != null
            && last.bytes.length == length
            && last.thread == Thread.currentThread().getId()
        ? last
        : new ReadBuffer(length);
  }

  /** With taint on, it would bring its labels along. */
  @Nullable ReadBuffer ifWorthKeeping() {
    return bytes.length <= LARGEST_KEPT && !Secrecy.isOn() ? this : null;
  }
}
