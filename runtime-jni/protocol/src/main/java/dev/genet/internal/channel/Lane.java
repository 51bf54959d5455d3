package dev.genet.internal.channel;

import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Pages;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Carries messages both ways, each as a run of frames. A frame is a signal (1 byte), what starts
 * with it (1), flags (4), a length (2), at most a page of the message, and whether it is the last
 * (1). Where a large array starts, its length takes the place of the flags.
 *
 * <p>One thread at a time may send, and one may receive. An interrupt never ends a wait: it is
 * cleared and reported to the caller's {@code onInterrupt}.
 *
 * <p>Any method call may throw an {@link Error}, so each transfer is booked in fields before the
 * next call. A message whose sending failed is never delivered. One whose receiving failed goes on
 * with the next {@link #receive}.
 */
public final class Lane {
  /** For a thread whose interrupts mean nothing. */
  public static final Runnable IGNORE = () -> {};

  private static final int HEADER = 8;
  private static final int TRAILER = 1;
  private static final int BETWEEN_FRAMES = -1;
  private static final int STARTS_MESSAGE = 1;
  private static final int STARTS_ARRAY = 2;

  /**
   * A frame up to this size crosses in one piece, through a buffer. A larger one skips that copy.
   */
  private static final int BUFFERED = 8192;

  private static final int FIRST_BUFFER = 256;
  private static final Signal[] SIGNALS = Signal.values();
  private static final byte[] UNALLOCATED = new byte[0];

  public final int number;

  private final long address;
  private final Direction in = new Direction();
  private final Direction out = new Direction();

  /**
   * How many requests have crossed whole, and their replies have not. They alternate in direction.
   */
  private int depth;

  /** Whether the other side runs next: this one has sent the last request or reply. */
  private boolean waiting;

  private boolean wakesReader;
  private int frameBytes;
  private int frameBytesSent;

  private int unreadStart;
  private int unreadEnd;
  private @Nullable Delivery filling;
  private int bytesReceived;
  private int payloadLeft = BETWEEN_FRAMES;
  private boolean discarding;
  private Signal incomingSignal = Signal.HELLO;
  private int incomingFlags;
  private int comingArrayLength;

  /** Its monitor is held while C touches the ring, so that the memory is not unmapped meanwhile. */
  private static final class Direction {
    byte[] buffer = UNALLOCATED;
    boolean closed;
    volatile @Nullable Thread sleeper;

    /** A virtual thread must only park, since sleeping in C would hold its carrier. */
    boolean naps = true;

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

  /** How many requests are open, in both directions together. */
  public int depth() {
    return depth;
  }

  /** Whether the other side waits for a reply. */
  public boolean owesReply() {
    return depth > 0 && !waiting;
  }

  public void send(Signal signal, int flags, Message message, Runnable onInterrupt)
      throws ChannelClosedException {
    message.requireClean(0, "A message to the host");
    if (frameBytesSent > 0 && frameBytesSent < frameBytes) {
      padTornFrame(onInterrupt);
    }
    // The message that they belong to follows at once.
    wakesReader = signal != Signal.HANDLES;
    int size = message.size();
    int start = 0;
    do {
      int length = message.runAt(start);
      int arrayLength = start == 0 ? 0 : message.arrayLengthAt(start);
      int word = arrayLength == 0 ? flags : arrayLength;
      int buffered = HEADER + length + TRAILER <= BUFFERED ? length : 0;
      out.reserve(HEADER + buffered + TRAILER);
      byte[] frame = out.buffer;
      byte[] page = message.arrayAt(start);
      int offset = message.indexAt(start);
      frameBytesSent = 0;
      frameBytes = HEADER + length + TRAILER;
      frame[0] = (byte) signal.ordinal();
      frame[1] = (byte) (start == 0 ? STARTS_MESSAGE : arrayLength == 0 ? 0 : STARTS_ARRAY);
      putShort(frame, 2, word);
      putShort(frame, 4, word >>> 16);
      putShort(frame, 6, length);
      System.arraycopy(page, offset, frame, HEADER, buffered);
      start += length;
      frame[HEADER + buffered] = (byte) (start == size ? 1 : 0);
      if (buffered == length) {
        write(frame, 0, frameBytes, onInterrupt);
      } else {
        write(frame, 0, HEADER, onInterrupt);
        write(page, offset, length, onInterrupt);
        write(frame, HEADER, TRAILER, onInterrupt);
      }
    } while (start < size);
    if (signal.role == Signal.Role.REQUEST) {
      depth++;
      waiting = true;
    } else if (signal.role == Signal.Role.REPLY && depth > 0) {
      depth--;
      waiting = true;
    }
  }

  /** Sends from any thread, and leaves its interrupt status set if it was or became so. */
  public synchronized void post(Signal signal, Message message) throws ChannelClosedException {
    DeferredInterrupt interrupt = new DeferredInterrupt();
    try {
      send(signal, 0, message, interrupt);
    } finally {
      interrupt.restore();
    }
  }

  /**
   * Waits for the next message. One that passes the limit, or the memory, is thrown away as it
   * comes, and delivered as too large.
   */
  public Delivery receive(int limit, Runnable onInterrupt) throws ChannelClosedException {
    return receive(new Delivery(limit), onInterrupt);
  }

  /** Like the other, without allocating. Returns {@code delivery}. */
  public Delivery receive(Delivery delivery, Runnable onInterrupt) throws ChannelClosedException {
    if (filling != delivery) {
      delivery.message.clear();
      // What an earlier receiver got of a message is lost.
      discarding = filling != null;
      bytesReceived = 0;
      filling = delivery;
    }
    boolean last = false;
    while (!last) {
      if (payloadLeft == BETWEEN_FRAMES) {
        readHeader(delivery.message, onInterrupt);
      }
      if (!discarding) {
        appendPayload(delivery.message, onInterrupt);
      }
      if (discarding) {
        delivery.message.clear();
        skipPayload(onInterrupt);
      }
      awaitUnread(TRAILER, onInterrupt);
      last = in.buffer[unreadStart++] != 0;
      payloadLeft = BETWEEN_FRAMES;
    }
    filling = null;
    if (incomingSignal.role == Signal.Role.REQUEST) {
      depth++;
      waiting = false;
    } else if (incomingSignal.role == Signal.Role.REPLY && depth > 0) {
      depth--;
      waiting = false;
    }
    delivery.tooLarge = discarding;
    delivery.signal = incomingSignal;
    delivery.flags = incomingFlags;
    return delivery;
  }

  /** Looks without sleeping. If nothing has arrived, the bell rings when something does. */
  boolean hasUnread() throws ChannelClosedException {
    if (unreadStart == unreadEnd) {
      in.reserve(1);
      unreadEnd = tryTransfer(in, in.buffer, 0, in.buffer.length);
      unreadStart = 0;
    }
    return unreadStart < unreadEnd;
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

  /** Zeros end it as one that is not the last, and the next first frame voids its message. */
  private void padTornFrame(Runnable onInterrupt) throws ChannelClosedException {
    byte[] frame = out.buffer;
    Arrays.fill(frame, HEADER, frame.length, (byte) 0);
    write(frame, frameBytesSent, HEADER - frameBytesSent, onInterrupt);
    while (frameBytesSent < frameBytes) {
      int count = Math.min(frameBytes - frameBytesSent, frame.length - HEADER);
      write(frame, HEADER, count, onInterrupt);
    }
  }

  private void write(byte[] bytes, int offset, int length, Runnable onInterrupt)
      throws ChannelClosedException {
    for (int sent = 0, count; sent < length; sent += count) {
      count = transfer(out, bytes, offset + sent, length - sent, onInterrupt);
      frameBytesSent += count;
    }
  }

  private void readHeader(Message message, Runnable onInterrupt) throws ChannelClosedException {
    awaitUnread(HEADER, onInterrupt);
    int signal = in.buffer[unreadStart];
    int length = unsignedShort(unreadStart + 6);
    if (signal < 0 || signal >= SIGNALS.length || length > Pages.BYTES) {
      throw new ChannelClosedException("a frame is malformed");
    }
    int starts = in.buffer[unreadStart + 1];
    if (starts == STARTS_MESSAGE) {
      if (bytesReceived > 0) {
        message.clear();
      }
      bytesReceived = 0;
      discarding = false;
    }
    incomingSignal = SIGNALS[signal];
    incomingFlags = unsignedShort(unreadStart + 2) | unsignedShort(unreadStart + 4) << 16;
    comingArrayLength = starts == STARTS_ARRAY ? incomingFlags : 0;
    unreadStart += HEADER;
    payloadLeft = length;
  }

  /** Turns to discarding if the frame's bytes do not fit. */
  private void appendPayload(Message message, Runnable onInterrupt) throws ChannelClosedException {
    try {
      message.advance(bytesReceived - message.size());
      message.requireRoom(payloadLeft);
      if (comingArrayLength != 0) {
        message.expectArray(comingArrayLength);
        comingArrayLength = 0;
      }
      if (HEADER + payloadLeft + TRAILER <= BUFFERED) {
        in.reserve(HEADER + payloadLeft + TRAILER);
      }
      while (payloadLeft > 0) {
        int count = Math.min(message.roomInPage(), payloadLeft);
        byte[] page = message.arrayAt(bytesReceived);
        int offset = message.indexAt(bytesReceived);
        if (unreadStart == unreadEnd) {
          count = transfer(in, page, offset, count, onInterrupt);
        } else {
          count = Math.min(count, unreadEnd - unreadStart);
          System.arraycopy(in.buffer, unreadStart, page, offset, count);
          unreadStart += count;
        }
        payloadLeft -= count;
        bytesReceived += count;
        message.advance(bytesReceived - message.size());
      }
    } catch (Refusal overLimit) {
      discarding = true;
    } catch (OutOfMemoryError e) {
      if (bytesReceived < Pages.BYTES) {
        // So small a message is not what fills the heap.
        throw e;
      }
      discarding = true;
    }
  }

  private void skipPayload(Runnable onInterrupt) throws ChannelClosedException {
    while (payloadLeft > 0) {
      awaitUnread(1, onInterrupt);
      int count = Math.min(payloadLeft, unreadEnd - unreadStart);
      unreadStart += count;
      payloadLeft -= count;
    }
  }

  private static void putShort(byte[] frame, int offset, int value) {
    frame[offset] = (byte) value;
    frame[offset + 1] = (byte) (value >>> 8);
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
      direction.naps = !Activity.isVirtual(Thread.currentThread());
      direction.sleeper = Thread.currentThread();
    }
    while (true) {
      int count = tryTransfer(direction, bytes, offset, length);
      if (count > 0) {
        return count;
      }
      LockSupport.park(this);
      if (Thread.interrupted()) {
        onInterrupt.run();
      }
    }
  }

  private int tryTransfer(Direction direction, byte[] bytes, int offset, int length)
      throws ChannelClosedException {
    int count;
    synchronized (direction) {
      if (direction.closed) {
        throw new ChannelClosedException("the other side is gone");
      }
      count =
          direction == in
              ? Rings.read(address, number, bytes, offset, length, direction.naps)
              : Rings.write(address, number, bytes, offset, length, direction.naps, wakesReader);
    }
    if (count < 0) {
      throw new ChannelClosedException("the shared memory is corrupt");
    }
    return count;
  }
}
