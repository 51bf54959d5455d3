package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.channel.Activity;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Gives a lane to each of the enclave's own threads that calls the host, until that thread ends. It
 * uses no {@link ThreadLocal}, since some of the JDK's pools erase those between tasks.
 */
final class CallbackLanes {
  private static final long SWEEP_MILLIS = 1000;
  private static final long POLL_NANOS = 1_000_000;
  private static final long PATIENCE_NANOS = 30_000_000_000L;

  /** Null while the enclave starts. */
  private static volatile @Nullable CallbackLanes installed;

  private final Workers workers;
  private final AtomicReferenceArray<@Nullable Worker> byLane;

  /** Whether the host's thread on a lane is still the partner of one that has ended. */
  private final boolean[] stale;

  /** No lane from here on has been used. */
  private volatile int used;

  private boolean sweeping;

  /** Only its holder looks for a free lane, and reads the time of the last success. */
  private final Lock queue = new ReentrantLock();

  private long lastClaim = System.nanoTime();

  private CallbackLanes(Workers workers) {
    this.workers = workers;
    byLane = new AtomicReferenceArray<>(workers.channel.callbackLanes);
    stale = new boolean[byLane.length()];
  }

  static void install(Workers workers) {
    installed = new CallbackLanes(workers);
  }

  static @Nullable Worker ofCurrentThread() {
    CallbackLanes lanes = installed;
    int index = lanes == null ? -1 : lanes.indexOfCurrentThread();
    return lanes == null || index < 0 ? null : lanes.byLane.get(index);
  }

  static Worker takeForCurrentThread() {
    CallbackLanes lanes = Objects.requireNonNull(installed);
    int known = lanes.indexOfCurrentThread();
    int index = known >= 0 ? known : lanes.awaitAny();
    if (lanes.stale[index]) {
      try {
        lanes.endPartner(index);
      } catch (ChannelClosedException hostGone) {
        // The call says so.
      }
    }
    return Objects.requireNonNull(lanes.byLane.get(index));
  }

  private int indexOfCurrentThread() {
    Thread current = Thread.currentThread();
    for (int index = 0; index < used; index++) {
      Worker worker = byLane.get(index);
      if (worker != null && worker.thread == current) {
        return index;
      }
    }
    return -1;
  }

  /** Virtual threads come in thousands and soon end, so one waits while others free their lanes. */
  private int awaitAny() {
    boolean patient = Activity.isVirtual(Thread.currentThread());
    long since = System.nanoTime();
    int index;
    queue.lock();
    try {
      while ((index = claimAny()) < 0
          && patient
          && System.nanoTime() - Math.max(since, lastClaim) < PATIENCE_NANOS) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      lastClaim = index < 0 ? lastClaim : System.nanoTime();
    } finally {
      queue.unlock();
    }
    if (index < 0) {
      throw new EnclaveException(
          "More than "
              + byLane.length()
              + " of the enclave's own threads call the host. Raise <Jvm threads=\"...\"/> in genet.xml. [GEN659]");
    }
    return index;
  }

  /** Returns -1 if all are taken. */
  private synchronized int claimAny() {
    if (!sweeping) {
      Thread sweeper = new Thread(this::sweep, "genet-sweeper");
      sweeper.setDaemon(true);
      sweeper.start();
      sweeping = true;
    }
    for (int index = 0; index < byLane.length(); index++) {
      if (byLane.get(index) == null || hasDeadThread(index)) {
        claim(index);
        return index;
      }
    }
    return -1;
  }

  private synchronized void claim(int index) {
    Conversation conversation = workers.channel.callbackLane(index);
    Worker worker = new Worker(workers, conversation, Thread.currentThread());
    conversation.interrupts.bind();
    stale[index] |= byLane.get(index) != null;
    used = Math.max(used, index + 1);
    byLane.set(index, worker);
  }

  private synchronized boolean claimIfDead(int index) {
    boolean dead = hasDeadThread(index);
    if (dead) {
      claim(index);
    }
    return dead;
  }

  private boolean hasDeadThread(int index) {
    Worker worker = byLane.get(index);
    return worker != null && !worker.thread.isAlive();
  }

  private void endPartner(int index) throws ChannelClosedException {
    Conversation conversation = workers.channel.callbackLane(index);
    conversation.unwindTo(0);
    conversation.lane.post(Signal.END, new Message(0));
    stale[index] = false;
  }

  private void sweep() {
    while (!workers.channel.isClosed()) {
      try {
        Thread.sleep(SWEEP_MILLIS);
        for (int index = 0; index < used; index++) {
          if (claimIfDead(index)) {
            try {
              endPartner(index);
            } finally {
              byLane.set(index, null);
            }
          }
        }
      } catch (InterruptedException | OutOfMemoryError forNow) {
        // A lane that is still stale is dealt with when it is next taken.
      } catch (ChannelClosedException hostGone) {
        return;
      }
    }
  }
}
