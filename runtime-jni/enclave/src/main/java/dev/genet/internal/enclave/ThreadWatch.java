package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the host while the application has threads here that would keep a JVM from exiting. */
final class ThreadWatch {
  private static final int ATTEMPTS_TO_START = 5;
  private static final int RECHECK_MILLIS = 1000;

  private final Lane control;
  private final Headroom headroom;
  private final ThreadGroup group = Thread.currentThread().getThreadGroup();
  private final Thread main = Thread.currentThread();
  private final AtomicBoolean watching = new AtomicBoolean();

  /** It has room for all lanes and a plain monitor, so handing one over never fails midway. */
  private final ArrayDeque<Supplier<Thread>> toStart;

  /** Saves looking at all threads after each call, in the many programs that make none. */
  private volatile boolean anyMade;

  @SuppressWarnings("ThreadLocalUsage")
  private final InheritableThreadLocal<Boolean> tripwire =
      new InheritableThreadLocal<Boolean>() {
        @Override
        protected Boolean childValue(Boolean parent) {
          anyMade = true;
          return parent;
        }
      };

  ThreadWatch(Lane control, Headroom headroom, int lanes) {
    toStart = new ArrayDeque<>(lanes + 1);
    this.headroom = headroom;
    this.control = control;
    Thread starter = new Thread(this::startThreads, "genet-starter");
    starter.setDaemon(true);
    starter.start();
  }

  /** Has a thread made and started by one that never ran application code. */
  void startFresh(Supplier<Thread> maker) {
    synchronized (toStart) {
      toStart.add(maker);
      toStart.notifyAll();
    }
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

  private void startThreads() {
    try {
      Supplier<Thread> maker = null;
      for (int attempt = 1; ; attempt++) {
        try {
          maker = maker != null ? maker : nextToStart();
          maker.get().start();
          maker = null;
          attempt = 0;
        } catch (OutOfMemoryError e) {
          // The system's want of threads is that error too, and has nothing to do with the heap.
          if (attempt == ATTEMPTS_TO_START) {
            throw e;
          }
          headroom.await(e);
        }
      }
    } catch (InterruptedException | RuntimeException | Error e) {
      OwnProcess.die(e);
    }
  }

  private Supplier<Thread> nextToStart() throws InterruptedException {
    synchronized (toStart) {
      while (toStart.isEmpty()) {
        toStart.wait();
      }
      return toStart.remove();
    }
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
      if (!all[i].isDaemon() && all[i] != main && !(all[i] instanceof Worker.LaneThread)) {
        return all[i];
      }
    }
    return null;
  }
}
