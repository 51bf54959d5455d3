package dev.genet.internal.host;

import dev.genet.internal.wire.ThreadSafety;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Holds several monitors at once, without knowing in which order the application takes them. A
 * thread that waits for a monitor cannot give up, so the caller takes only the first itself, and
 * has a helper thread hold each of the others. If one of those takes long, it lets go of all and
 * starts with that one.
 */
final class Monitors {
  /** More would take too many threads. */
  static final int MOST = 8;

  private static final long FIRST_WAIT_MILLIS = 2;
  private static final long LONGEST_WAIT_MILLIS = 500;

  private static final Executor HELPERS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 1, TimeUnit.SECONDS, new SynchronousQueue<>(), Monitors::newHelper);

  private final List<Object> own = new ArrayList<>();
  private final List<Object> lent = new ArrayList<>();
  private final Runnable work;
  private final long millis;

  private Monitors(List<Object> order, Runnable work, long millis) {
    this.work = work;
    this.millis = millis;
    for (Object monitor : order) {
      // A codec enters those of the JDK's classes, so the caller must be their owner.
      boolean entered = ThreadSafety.of(monitor.getClass()) == ThreadSafety.SYNCHRONIZED_BY_JDK;
      (own.isEmpty() || entered ? own : lent).add(monitor);
    }
  }

  static void holding(List<Object> monitors, Runnable work) {
    List<Object> order = new ArrayList<>();
    for (Object monitor : monitors) {
      if (!Thread.holdsLock(monitor) && indexIn(order, monitor) < 0) {
        order.add(monitor);
      }
    }
    for (long millis = FIRST_WAIT_MILLIS; ; millis = Math.min(2 * millis, LONGEST_WAIT_MILLIS)) {
      Object busy = new Monitors(order, work, millis).attempt();
      if (busy == null) {
        return;
      }
      order.add(0, order.remove(indexIn(order, busy)));
    }
  }

  /** The callee may have woken those who wait on its copies. Waking them in vain is allowed. */
  static void wakeWaiters(List<Object> monitors) {
    for (Object monitor : monitors) {
      synchronized (monitor) {
        monitor.notifyAll();
      }
    }
  }

  /** Returns the monitor that it could not get. */
  private @Nullable Object attempt() {
    // Whoever holds one for long is awaited while this thread holds none.
    wakeWaiters(own.subList(Math.min(1, own.size()), own.size()));
    return enter(0);
  }

  private @Nullable Object enter(int next) {
    if (next < own.size()) {
      synchronized (own.get(next)) {
        return enter(next + 1);
      }
    }
    CountDownLatch done = new CountDownLatch(1);
    try {
      for (Object monitor : lent) {
        if (!borrow(monitor, done)) {
          return monitor;
        }
      }
      work.run();
      return null;
    } finally {
      done.countDown();
    }
  }

  private boolean borrow(Object monitor, CountDownLatch done) {
    Thread caller = Thread.currentThread();
    CountDownLatch held = new CountDownLatch(1);
    HELPERS.execute(
        () -> {
          synchronized (monitor) {
            held.countDown();
            // A hashCode that the work calls may itself need this monitor.
            boolean needed = true;
            while (needed) {
              needed =
                  !await(done, LONGEST_WAIT_MILLIS) && caller.getState() != Thread.State.BLOCKED;
            }
          }
        });
    return await(held, millis);
  }

  private static boolean await(CountDownLatch latch, long millis) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return latch.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static int indexIn(List<Object> monitors, Object monitor) {
    int index = monitors.size() - 1;
    while (index >= 0 && monitors.get(index) != monitor) {
      index--;
    }
    return index;
  }

  private static Thread newHelper(Runnable task) {
    Thread thread = new Thread(task, "genet-monitor");
    thread.setDaemon(true);
    return thread;
  }
}
