package dev.genet.internal.channel;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Pages;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages both ways, each as a run of frames. A frame is a signal (1 byte), whether it is
 * the last (1), flags (2), a length (2) and at most a page of the message.
 *
 * <p>One thread at a time may send, and one may receive. An interrupt never ends a wait: it is
 * cleared and reported to the caller's {@code onInterrupt}.
 */
public final class Lane {
  /** For a thread whose interrupts mean nothing. */
  public static final Runnable IGNORE = () -> {};

  private static final int HEADER = 6;

  /**
   * A frame up to this size crosses in one piece, through a buffer. A larger one skips that copy.
   */
  private static final int BUFFERED = 8192;

  private static final int FIRST_BUFFER = 256;
  private static final Signal[] SIGNALS = Signal.values();
  private static final byte[] UNALLOCATED = new byte[0];

  private final long address;
  private final int number;
  private final Direction in = new Direction();
  private final Direction out = new Direction();
  private int unreadStart;
  private int unreadEnd;
  private boolean discarding;

  /** Its monitor is held while C touches the ring, so that the memory is not unmapped meanwhile. */
  private static final class Direction {
    byte[] buffer = UNALLOCATED;
    boolean closed;
    volatile @Nullable Thread sleeper;

    void reserve(int bytes) {
      if (buffer.length < bytes) {
        buffer = Arrays.copyOf(buffer, bytes <= FIRST_BUFFER ? FIRST_BUFFER : BUFFERED);
      }
    }
  }

  Lane(long address, int number) {
    this.address = address;
    this.number = number;
  }

  public void send(Signal signal, int flags, Message message, Runnable onInterrupt)
      throws ChannelClosedException {
    message.requireClean(0, "A message to the host");
    int start = 0;
    do {
      int length = Math.min(message.size() - start, Pages.BYTES);
      int buffered = HEADER + length <= BUFFERED ? length : 0;
      out.reserve(HEADER + buffered);
      byte[] frame = out.buffer;
      byte[] page = message.pageAt(start);
      start += length;
      frame[0] = (byte) signal.ordinal();
      frame[1] = (byte) (start == message.size() ? 1 : 0);
      frame[2] = (byte) flags;
      frame[3] = (byte) (flags >>> 8);
      frame[4] = (byte) length;
      frame[5] = (byte) (length >>> 8);
      System.arraycopy(page, 0, frame, HEADER, buffered);
      write(frame, HEADER + buffered, onInterrupt);
      write(page, length - buffered, onInterrupt);
    } while (start < message.size());
  }

  /** Sends from any thread, and leaves its interrupt status set if it was or became so. */
  public synchronized void post(Signal signal, Message message) throws ChannelClosedException {
    AtomicBoolean interrupted = new AtomicBoolean();
    try {
      send(signal, 0, message, () -> interrupted.set(true));
    } finally {
      if (interrupted.get()) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /**
   * Waits for the next message. One that passes the limit, or the memory, is delivered at once as
   * too large, and the rest of it is thrown away as it comes.
   */
  public Delivery receive(int limit, Runnable onInterrupt) throws ChannelClosedException {
    return receive(new Delivery(limit), onInterrupt);
  }

  /** Like the other, without allocating. Returns {@code delivery}. */
  public Delivery receive(Delivery delivery, Runnable onInterrupt) throws ChannelClosedException {
    Message message = delivery.message.clear();
    while (true) {
      awaitUnread(HEADER, onInterrupt);
      int signal = in.buffer[unreadStart];
      boolean last = in.buffer[unreadStart + 1] != 0;
      int flags = unsignedShort(unreadStart + 2);
      int length = unsignedShort(unreadStart + 4);
      if (signal < 0 || signal >= SIGNALS.length || length > Pages.BYTES) {
        throw new ChannelClosedException("a frame is malformed");
      }
      unreadStart += HEADER;
      if (discarding) {
        skip(length, onInterrupt);
        discarding = !last;
        continue;
      }
      delivery.tooLarge = !tryAppend(message, length, onInterrupt);
      if (last || delivery.tooLarge) {
        discarding = !last;
        delivery.signal = SIGNALS[signal];
        delivery.flags = flags;
        return delivery;
      }
    }
  }

  void wake(boolean sender) {
    LockSupport.unpark((sender ? out : in).sleeper);
  }

  void close() {
    for (Direction direction : Arrays.asList(in, out)) {
      synchronized (direction) {
        direction.closed = true;
      }
      LockSupport.unpark(direction.sleeper);
    }
  }

  private void write(byte[] bytes, int length, Runnable onInterrupt) throws ChannelClosedException {
    for (int sent = 0; sent < length; ) {
      sent += transfer(out, bytes, sent, length - sent, onInterrupt);
    }
  }

  /** Consumes a frame's bytes in any case. Empties the message if they do not fit. */
  private boolean tryAppend(Message message, int length, Runnable onInterrupt)
      throws ChannelClosedException {
    int end = message.size() + length;
    try {
      message.requireRoom(length);
      if (HEADER + length <= BUFFERED) {
        in.reserve(HEADER + length);
      }
      while (message.size() < end) {
        int at = message.size();
        int count = Math.min(message.roomInPage(), end - at);
        if (unreadStart == unreadEnd) {
          count = transfer(in, message.pageAt(at), Message.offsetOf(at), count, onInterrupt);
        } else {
          count = Math.min(count, unreadEnd - unreadStart);
          System.arraycopy(in.buffer, unreadStart, message.pageAt(at), Message.offsetOf(at), count);
          unreadStart += count;
        }
        message.advance(count);
      }
      return true;
    } catch (Refusal | OutOfMemoryError e) {
      int rest = end - message.size();
      message.clear();
      skip(rest, onInterrupt);
      return false;
    }
  }

  private void skip(int bytes, Runnable onInterrupt) throws ChannelClosedException {
    for (int rest = bytes, count; rest > 0; rest -= count) {
      awaitUnread(1, onInterrupt);
      count = Math.min(rest, unreadEnd - unreadStart);
      unreadStart += count;
    }
  }

  private int unsignedShort(int offset) {
    return (in.buffer[offset] & 0xff) | (in.buffer[offset + 1] & 0xff) << 8;
  }

  private void awaitUnread(int bytes, Runnable onInterrupt) throws ChannelClosedException {
    if (unreadEnd - unreadStart >= bytes) {
      return;
    }
    in.reserve(bytes);
    System.arraycopy(in.buffer, unreadStart, in.buffer, 0, unreadEnd - unreadStart);
    unreadEnd -= unreadStart;
    unreadStart = 0;
    while (unreadEnd < bytes) {
      unreadEnd += transfer(in, in.buffer, unreadEnd, in.buffer.length - unreadEnd, onInterrupt);
    }
  }

  private int transfer(
      Direction direction, byte[] bytes, int offset, int length, Runnable onInterrupt)
      throws ChannelClosedException {
    if (direction.sleeper != Thread.currentThread()) {
      direction.sleeper = Thread.currentThread();
    }
    while (true) {
      int count;
      synchronized (direction) {
        if (direction.closed) {
          throw new ChannelClosedException("the other side is gone");
        }
        count =
            direction == in
                ? Rings.read(address, number, bytes, offset, length)
                : Rings.write(address, number, bytes, offset, length);
      }
      if (count > 0) {
        return count;
      }
      if (count < 0) {
        throw new ChannelClosedException("the shared memory is corrupt");
      }
      LockSupport.park(this);
      if (Thread.interrupted()) {
        onInterrupt.run();
      }
    }
  }
}
