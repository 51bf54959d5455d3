package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has the enclave's shutdown hooks run beside the host's, and the host's exit wait for them. */
final class ShutdownHooks implements Runnable {
  private final Lane control;
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private volatile boolean any;
  private @Nullable Thread hook;

  ShutdownHooks(Lane control) {
    this.control = control;
  }

  boolean exist() {
    return any;
  }

  /** The enclave has some. If this throws, it may be repeated. */
  synchronized void expect() {
    if (!any && !ended.isDone()) {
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
    ended.complete(true);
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
      control.post(Signal.RUN_HOOKS, new Message(0));
      ended.join();
    } catch (ChannelClosedException enclaveGone) {
      // Its hooks have run, or never will.
    }
  }
}
