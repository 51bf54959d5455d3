package dev.genet.internal.host;

import dev.genet.internal.channel.Channel;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Has the enclave's shutdown hooks run beside the host's, and the host's exit wait for them. */
final class ShutdownHooks implements Runnable {
  private static final long MILLIS_BETWEEN_LOOKS = 200;

  private final Channel channel;
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile boolean any;
  private @Nullable Thread hook;

  ShutdownHooks(Channel channel) {
    this.channel = channel;
  }

  boolean exist() {
    return any;
  }

  /** The enclave has some. If this throws, it may be repeated. */
  synchronized void expect() {
    if (!any && ended.getCount() > 0) {
      Thread fresh = new Thread(this, "genet-hooks");
      try {
        Runtime.getRuntime().addShutdownHook(fresh);
        hook = fresh;
      } catch (IllegalStateException alreadyExiting) {
        // They run once the host is gone.
      }
    }
    any = true;
  }

  /** They have ended, or the enclave has. */
  synchronized void close() {
    ended.countDown();
    try {
      if (hook != null) {
        Runtime.getRuntime().removeShutdownHook(hook);
        hook = null;
      }
    } catch (IllegalStateException alreadyExiting) {
      // The hook runs, and ends now.
    }
  }

  @Override
  public void run() {
    try {
      channel.controlLane().post(Signal.RUN_HOOKS, new Message(0));
      while (!ended.await(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS) && !channel.isFrozen()) {
        // A frozen enclave must not keep the host from exiting.
      }
    } catch (ChannelClosedException | InterruptedException enclaveGone) {
      // Its hooks have run, or never will.
    }
  }
}
