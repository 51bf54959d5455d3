package dev.genet.kit.loopback;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;

/** One end of the shared memory, by the contract that the runtime's {@code Rings} states. */
public final class ChannelEnd {
  private static final int RING_BYTES = 1 << 15;
  private static final int GONE = -1;
  private static final int NO_BELL = 1 << 16;

  private final Map<Integer, ByteBuffer> incoming = new ConcurrentHashMap<>();
  private final BlockingQueue<Integer> bells = new LinkedBlockingQueue<>();
  final ChannelEnd other;

  ChannelEnd() {
    other = new ChannelEnd(this);
  }

  private ChannelEnd(ChannelEnd other) {
    this.other = other;
  }

  public int read(int lane, byte[] target, int offset, int room) {
    ByteBuffer ring = ringOf(lane);
    synchronized (ring) {
      int count = Math.min(room, ring.position());
      if (count > 0 && !ring.hasRemaining()) {
        other.bells.add(2 * lane + 1);
      }
      ring.flip().get(target, offset, count).compact();
      return count;
    }
  }

  public int write(int lane, byte[] source, int offset, int length) {
    ByteBuffer ring = other.ringOf(lane);
    synchronized (ring) {
      if (ring.position() == 0) {
        other.bells.add(2 * lane);
      }
      int count = Math.min(length, ring.remaining());
      ring.put(source, offset, count);
      return count;
    }
  }

  public int awaitBell(int millis) {
    try {
      Integer bell =
          millis == 0
              ? Uninterruptibles.takeUninterruptibly(bells)
              : bells.poll(millis, MILLISECONDS);
      return bell == null ? NO_BELL : bell;
    } catch (InterruptedException likeASignal) {
      return NO_BELL;
    }
  }

  void hangUp() {
    bells.add(GONE);
    other.bells.add(GONE);
  }

  private ByteBuffer ringOf(int lane) {
    return incoming.computeIfAbsent(lane, first -> ByteBuffer.allocate(RING_BYTES));
  }
}
