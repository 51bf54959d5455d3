package dev.genet.internal.attestation;

import java.io.InterruptedIOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Runs an HTTP server's exchanges so that callers who stall hold up nobody else. The JDK's server
 * blocks a thread on each caller, from the first byte of a request on. So there are more threads
 * than may wait for callers, and one that would wait beyond that ends the oldest wait.
 */
final class ExchangeThreads implements Executor {
  static final int MOST_WAITING = 512;

  private static final int NEVER_WAITING = 32;
  private static final int THREADS = MOST_WAITING + NEVER_WAITING;

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(THREADS, THREADS, 1, TimeUnit.MINUTES, new LinkedBlockingQueue<>());

  /** The oldest first. */
  private final Set<Thread> waiting = new LinkedHashSet<>();

  ExchangeThreads() {
    pool.allowCoreThreadTimeOut(true);
  }

  @Override
  public void execute(Runnable exchange) {
    pool.execute(
        () -> {
          beginWaiting();
          try {
            exchange.run();
          } finally {
            endWaiting();
          }
        });
  }

  /** Runs the part of an exchange that needs nothing of the caller, and is never cut short. */
  <T> T work(Supplier<T> step) throws InterruptedIOException {
    if (!endWaiting()) {
      throw new InterruptedIOException();
    }
    try {
      return step.get();
    } finally {
      beginWaiting();
    }
  }

  void shutdown() {
    pool.shutdown();
  }

  // An interrupt closes the socket that the thread waits on, which is all that is wanted.
  @SuppressWarnings("Interruption")
  private synchronized void beginWaiting() {
    if (waiting.size() == MOST_WAITING) {
      Thread oldest = waiting.iterator().next();
      waiting.remove(oldest);
      oldest.interrupt();
    }
    waiting.add(Thread.currentThread());
  }

  private synchronized boolean endWaiting() {
    return waiting.remove(Thread.currentThread());
  }
}
