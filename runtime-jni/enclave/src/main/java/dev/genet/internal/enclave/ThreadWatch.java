package dev.genet.internal.enclave;

import dev.genet.internal.channel.Activity;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Tells the host while the application has threads here that would keep a JVM from exiting. */
final class ThreadWatch {
  private static final int RECHECK_MILLIS = 1000;

  private final Lane control;
  private final ThreadGroup group = Thread.currentThread().getThreadGroup();
  private final Thread main = Thread.currentThread();
  private final AtomicBoolean watching = new AtomicBoolean();

  /** Saves looking at all threads after each call, in the many programs that make none. */
  private volatile boolean anyMade;

  @SuppressWarnings("ThreadLocalUsage")
  final InheritableThreadLocal<Boolean> tripwire =
      new InheritableThreadLocal<Boolean>() {
        @Override
        protected Boolean childValue(Boolean parent) {
          anyMade = true;
          return parent;
        }
      };

  ThreadWatch(Lane control) {
    this.control = control;
  }

  void watchChildren() {
    tripwire.set(true);
  }

  int flags() {
    if (!anyMade
        || watching.get()
        || findHolder() == null
        || !watching.compareAndSet(false, true)) {
      return 0;
    }
    try {
      Thread watcher = new Thread(this::awaitHolders, "genet-watcher");
      watcher.setDaemon(true);
      watcher.start();
    } catch (VirtualMachineError e) {
      watching.set(false);
      throw e;
    }
    return Flags.THREADS_STARTED;
  }

  /** Whether one of the application's threads runs, or waits for the host or with a time limit. */
  boolean anyMoves() {
    Thread[] all = new Thread[2 * group.activeCount()];
    for (int i = group.enumerate(all) - 1; i >= 0; i--) {
      if (isApplications(all[i])
          && (Activity.isMoving(all[i]) || LockSupport.getBlocker(all[i]) instanceof Lane)) {
        return true;
      }
    }
    return false;
  }

  private boolean isApplications(Thread thread) {
    return thread != main
        && !(thread instanceof LaneThread)
        && !thread.getName().startsWith("genet-");
  }

  /** A full heap must not end this, or the host would never exit. */
  private void awaitHolders() {
    try {
      do {
        for (Thread holder = nextHolder(); holder != null; holder = nextHolder()) {
          holder.join(RECHECK_MILLIS);
        }
        watching.set(false);
        // A call that ended just now saw this watch and trusted it.
      } while (nextHolder() != null && watching.compareAndSet(false, true));
      while (!reportEnd()) {
        Thread.sleep(RECHECK_MILLIS);
      }
    } catch (InterruptedException | ChannelClosedException ending) {
      // Either way the enclave is on its way out.
    }
  }

  /** Waits for the memory that looking takes. */
  private @Nullable Thread nextHolder() throws InterruptedException {
    while (true) {
      try {
        return findHolder();
      } catch (OutOfMemoryError forNow) {
        Thread.sleep(RECHECK_MILLIS);
      }
    }
  }

  private boolean reportEnd() throws ChannelClosedException {
    try {
      boolean unused = Ending.tellOfHooks(control);
      control.post(Signal.THREADS_ENDED, new Message(0));
      return true;
    } catch (OutOfMemoryError forNow) {
      return false;
    }
  }

  private @Nullable Thread findHolder() {
    if (Misses.any()) {
      // The call that would end such a thread is refused now.
      return null;
    }
    Thread[] all = new Thread[2 * group.activeCount()];
    for (int i = group.enumerate(all) - 1; i >= 0; i--) {
      if (!all[i].isDaemon() && all[i] != main && !(all[i] instanceof LaneThread)) {
        return all[i];
      }
    }
    return null;
  }
}
