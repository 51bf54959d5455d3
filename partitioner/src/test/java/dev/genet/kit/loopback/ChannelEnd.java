package dev.genet.kit.loopback;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One end of the shared memory, by the contract that the runtime's {@code Rings} states. Like a
 * native method, a transfer happens whole or not at all where the stack overflows, so each change
 * of state comes after the last call that it needs.
 */
public final class ChannelEnd {
  private static final int RING_BYTES = 1 << 15;
  private static final int GONE = -1;
  private static final int NO_BELL = 1 << 16;

  private final Map<Integer, Ring> incoming = new ConcurrentHashMap<>();
  final ChannelEnd other;

  /** A circular queue, which has each bell at most once. */
  private final char[] bells = new char[NO_BELL];

  private final boolean[] queued = new boolean[NO_BELL];
  private char firstBell;
  private char endOfBells;
  private boolean gone;
  private boolean nudged;

  private static final class Ring {
    final byte[] bytes = new byte[RING_BYTES];
    int start;
    int size;
  }

  ChannelEnd() {
    other = new ChannelEnd(this);
  }

  private ChannelEnd(ChannelEnd other) {
    this.other = other;
  }

  public int read(int lane, byte[] target, int offset, int room) {
    Ring ring = ringOf(lane);
    synchronized (ring) {
      if (ring.size == RING_BYTES) {
        other.ring(2 * lane + 1);
      }
      int count = Math.min(Math.min(room, ring.size), RING_BYTES - ring.start);
      System.arraycopy(ring.bytes, ring.start, target, offset, count);
      ring.start = (ring.start + count) % RING_BYTES;
      ring.size -= count;
      return count;
    }
  }

  public int write(int lane, byte[] source, int offset, int length) {
    Ring ring = other.ringOf(lane);
    synchronized (ring) {
      if (ring.size == 0) {
        other.ring(2 * lane);
      }
      int end = (ring.start + ring.size) % RING_BYTES;
      int count = Math.min(Math.min(length, RING_BYTES - ring.size), RING_BYTES - end);
      System.arraycopy(source, offset, ring.bytes, end, count);
      ring.size += count;
      return count;
    }
  }

  public synchronized void nudge() {
    nudged = true;
    notifyAll();
  }

  public synchronized int awaitBell(int millis) {
    try {
      while (firstBell == endOfBells && !gone && !nudged) {
        wait(millis);
        if (millis > 0) {
          break;
        }
      }
    } catch (InterruptedException likeASignal) {
      return NO_BELL;
    }
    nudged = false;
    if (firstBell == endOfBells) {
      return gone ? GONE : NO_BELL;
    }
    int bell = bells[firstBell++];
    queued[bell] = false;
    return bell;
  }

  void hangUp() {
    markGone();
    other.markGone();
  }

  private synchronized void markGone() {
    gone = true;
    notifyAll();
  }

  private synchronized void ring(int bell) {
    notifyAll();
    if (!queued[bell] && !gone) {
      queued[bell] = true;
      bells[endOfBells++] = (char) bell;
    }
  }

  private Ring ringOf(int lane) {
    return incoming.computeIfAbsent(lane, first -> new Ring());
  }
}
