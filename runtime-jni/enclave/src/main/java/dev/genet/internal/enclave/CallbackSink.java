package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import org.jspecify.annotations.Nullable;

/**
 * Where a callback's stand-in sends its calls. The call's lane is the queue: it is bounded, and a
 * sender waits while it is full.
 */
public final class CallbackSink {
  private final Replies replies;
  private final Lane lane;
  private final int argument;
  private boolean closed;

  CallbackSink(Replies replies, Lane lane, int argument) {
    this.replies = replies;
    this.lane = lane;
    this.argument = argument;
  }

  /** The body of a stand-in's {@code void} methods. */
  public void send(int method, @Nullable Object[] arguments) {
    Reply callback = replies.callback(method, argument, arguments);
    Misses.requireNone();
    try {
      synchronized (this) {
        if (closed) {
          callback.cancel();
          throw new EnclaveException(
              "A callback was used after the call that passed it had ended. Pass it with each call. [GEN662]");
        }
        synchronized (lane) {
          callback.announceHandles(lane);
          lane.post(callback.signal, callback.message);
        }
      }
    } catch (ChannelClosedException e) {
      throw new EnclaveException("A callback cannot reach the host: " + e.getMessage() + ".");
    }
  }

  /** The body of its other methods. */
  public static RuntimeException noResult(String method) {
    return new EnclaveException(
        method
            + " returns a value, and the enclave never waits for the host. Pass the value as an argument. [GEN662]");
  }

  synchronized void close() {
    closed = true;
  }
}
