package dev.genet.internal.channel;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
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
  private static final int HEADER = 6;
  private static final Signal[] SIGNALS = Signal.values();
  private static final Message NOTHING = new Message(0);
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
        buffer = Arrays.copyOf(buffer, bytes <= 1024 ? 1024 : HEADER + Message.PAGE);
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
    Cursor rest = message.cursor();
    do {
      int length = Math.min(rest.remaining(), Message.PAGE);
      out.reserve(HEADER + length);
      byte[] frame = out.buffer;
      rest.getBytes(frame, HEADER, length);
      frame[0] = (byte) signal.ordinal();
      frame[1] = (byte) (rest.remaining() == 0 ? 1 : 0);
      frame[2] = (byte) flags;
      frame[3] = (byte) (flags >>> 8);
      frame[4] = (byte) length;
      frame[5] = (byte) (length >>> 8);
      for (int sent = 0; sent < HEADER + length; ) {
        sent += transfer(out, sent, HEADER + length - sent, onInterrupt);
      }
    } while (rest.remaining() > 0);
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
    Message message = new Message(limit);
    while (true) {
      awaitUnread(HEADER, onInterrupt);
      int signal = in.buffer[unreadStart];
      boolean last = in.buffer[unreadStart + 1] != 0;
      int flags = unsignedShort(unreadStart + 2);
      int length = unsignedShort(unreadStart + 4);
      if (signal < 0 || signal >= SIGNALS.length || length > Message.PAGE) {
        throw new ChannelClosedException("a frame is malformed");
      }
      awaitUnread(HEADER + length, onInterrupt);
      unreadStart += HEADER + length;
      if (discarding) {
        discarding = !last;
        continue;
      }
      try {
        message.putBytes(in.buffer, unreadStart - length, length);
      } catch (Refusal | OutOfMemoryError e) {
        message = NOTHING;
        discarding = !last;
      }
      if (last || discarding) {
        return new Delivery(SIGNALS[signal], flags, message, message == NOTHING);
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
      unreadEnd += transfer(in, unreadEnd, in.buffer.length - unreadEnd, onInterrupt);
    }
  }

  private int transfer(Direction direction, int offset, int length, Runnable onInterrupt)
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
                ? Rings.read(address, number, direction.buffer, offset, length)
                : Rings.write(address, number, direction.buffer, offset, length);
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
