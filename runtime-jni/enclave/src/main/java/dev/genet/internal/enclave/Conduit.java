package dev.genet.internal.enclave;

import dev.genet.OutputBlockedException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A driver's end of a call that moves data in batches. Any thread may use it until the call ends.
 * What it returns is a private copy of what the host sent, and is untrusted.
 */
public final class Conduit {
  /** So that code which only writes learns that nobody reads any more. */
  private static final int POSTS_PER_RECEIPT = 16;

  private final Worker worker;
  private final int byteLimit;
  private int posts;
  private @Nullable String end;

  Conduit(Worker worker, int byteLimit) {
    this.worker = worker;
    this.byteLimit = byteLimit;
  }

  /** Call it on the thread of a call. */
  public static Conduit open() {
    return Objects.requireNonNull(Worker.current().frame).conduit();
  }

  /** Sends a batch, and waits only while the lane is full. */
  public synchronized void post(Message batch) throws IOException {
    if (++posts % POSTS_PER_RECEIPT == 0) {
      Cursor unused = exchange(Signal.BATCH_THEN_RECEIPT, batch);
    } else {
      send(Signal.BATCH, batch);
    }
  }

  /** Sends a batch, and waits until the host delivers its next. */
  public synchronized Cursor await(Message batch) throws IOException {
    posts = 0;
    return exchange(Signal.BATCH_THEN_NEXT, batch);
  }

  synchronized void close() {
    end = "The call that this belongs to has ended.";
  }

  private Cursor exchange(Signal signal, Message batch) throws IOException {
    requireOpen();
    // An Error below may lose the host's batch, which must not go unnoticed.
    end = "An earlier exchange with the host has failed.";
    try {
      Delivery answer;
      synchronized (worker.conversation) {
        worker.conversation.unwindTo(worker.depth);
        answer = worker.conversation.ask(signal, batch, byteLimit);
      }
      if (answer.tooLarge) {
        throw fail(
            "A batch takes more than "
                + byteLimit
                + " bytes, or than there is memory for. Raise <Limits bytes> or <Jvm heap> in genet.xml. [GEN620]");
      } else if (answer.signal != Signal.ANSWER) {
        throw fail("The host's end has failed. [GEN730]");
      }
      Cursor untrusted = answer.message.cursor();
      end = null;
      return untrusted;
    } catch (OutputBlockedException notSent) {
      end = null;
      throw notSent;
    } catch (ChannelClosedException e) {
      throw fail("The host is gone. [GEN730]");
    }
  }

  private void send(Signal signal, Message batch) throws IOException {
    requireOpen();
    try {
      synchronized (worker.conversation) {
        worker.conversation.unwindTo(worker.depth);
        worker.conversation.lane.post(signal, batch);
      }
    } catch (ChannelClosedException e) {
      throw fail("The host is gone. [GEN730]");
    }
  }

  private void requireOpen() throws IOException {
    Misses.requireNone();
    if (end != null) {
      throw new IOException(end);
    }
  }

  private IOException fail(String reason) {
    end = reason;
    return new IOException(reason);
  }
}
