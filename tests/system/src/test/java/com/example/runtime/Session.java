package com.example.runtime;

import java.math.BigDecimal;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** An entry class whose state belongs to threads. */
final class Session {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();
  private static final ThreadLocal<int[]> VISITS = ThreadLocal.withInitial(() -> new int[1]);

  private final Lock lock = new ReentrantLock();
  private final Lock readLock = new ReentrantReadWriteLock().readLock();
  private final CountDownLatch never = new CountDownLatch(1);

  void hold(int kind) {
    switch (kind) {
      case 0 -> lock.lock();
      case 1 -> readLock.lock();
      case 2 -> USER.set("ann");
      default -> VISITS.get()[0]++;
    }
  }

  String letGo(int kind) {
    String held = USER.get() + " " + VISITS.get()[0];
    USER.set(null);
    VISITS.remove();
    if (kind < 2) {
      (kind == 0 ? lock : readLock).unlock();
    }
    return held;
  }

  /** Leaves only the JDK's own thread-locals behind. */
  String format(double number) {
    return number + " " + new BigDecimal(number).movePointLeft(1);
  }

  void block(Listener began) throws InterruptedException {
    began.hear("began");
    never.await();
  }

  static int descend(int levels) {
    return levels == 0 ? 0 : descend(levels - 1) + 1;
  }

  static int descendElsewhere(int levels) throws InterruptedException, ExecutionException {
    FutureTask<Integer> task = new FutureTask<>(() -> descend(levels));
    new Thread(task).start();
    return task.get();
  }

  static long threadsNamed(String name) {
    Thread[] all = new Thread[100];
    long count = 0;
    for (int i = Thread.enumerate(all) - 1; i >= 0; i--) {
      count += all[i].getName().equals(name) ? 1 : 0;
    }
    return count;
  }

  static void tellElsewhere(Listener listener) throws InterruptedException {
    Thread other = new Thread(() -> listener.hear("news"));
    other.start();
    other.join();
  }

  static void addSlowHook(Listener listener) {
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                new FutureTask<>(
                    () -> {
                      Thread.sleep(1500);
                      System.out.println("the hook prints");
                      listener.hear("the hook calls");
                      return null;
                    })));
  }
}
