package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Has the enclave look for the stubs that it has dropped. Those are tiny, so its heap may feel no
 * need to, while the objects behind them fill the host's.
 */
final class Reclaimer {
  /**
   * After a collection the next waits this many times as long, and longer while they find nothing.
   */
  private static final int LEAST_RESPITE = 20;

  private static final int MOST_RESPITE = 2560;
  private static final long MILLIS_FOR_A_COLLECTION = 1000;
  private static final long MILLIS_FOR_RELEASES = 20;
  private static final int STEPS_OF_THE_HEAP = 20;

  private final Connection connection;
  private final Runtime runtime = Runtime.getRuntime();
  private final Semaphore collected = new Semaphore(0);
  private volatile long usedAtLastLook;

  Reclaimer(Connection connection) {
    this.connection = connection;
  }

  /** Follows the host's own collections, until the thread is interrupted. */
  void run() throws InterruptedException, ChannelClosedException {
    ReferenceQueue<Object> queue = new ReferenceQueue<>();
    int respite = LEAST_RESPITE;
    long callsBefore = -1;
    while (true) {
      Reference<Object> canary = new WeakReference<>(new Object(), queue);
      while (queue.remove() != canary) {
        // Only the canary is ever in this queue. Comparing keeps it from being collected itself.
      }
      long calls = connection.linkage.statistics.getCalls();
      if (calls != callsBefore && !connection.callbacks.isEmpty()) {
        callsBefore = calls;
        long released = connection.callbacks.totalReleased();
        long began = System.nanoTime();
        collect();
        TimeUnit.NANOSECONDS.sleep(respite * (System.nanoTime() - began));
        respite =
            connection.callbacks.totalReleased() > released
                ? LEAST_RESPITE
                : Math.min(2 * respite, MOST_RESPITE);
      }
    }
  }

  /** Before a thread sends another object: holds it up if those that it sent may fill the heap. */
  void relieveFullHeap() {
    long most = runtime.maxMemory();
    long used = runtime.totalMemory() - runtime.freeMemory();
    if (used < usedAtLastLook) {
      usedAtLastLook = used;
    } else if (used > most / 4 * 3 && used - usedAtLastLook > most / STEPS_OF_THE_HEAP) {
      usedAtLastLook = used;
      try {
        collect();
        Thread.sleep(MILLIS_FOR_RELEASES);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      } catch (ChannelClosedException e) {
        // The call itself fails next.
      }
    }
  }

  /** The enclave has answered. */
  void heard() {
    collected.release();
  }

  private synchronized void collect() throws ChannelClosedException, InterruptedException {
    collected.drainPermits();
    connection.channel.controlLane().post(Signal.COLLECT, new Message(0));
    boolean unused = collected.tryAcquire(MILLIS_FOR_A_COLLECTION, TimeUnit.MILLISECONDS);
  }
}
