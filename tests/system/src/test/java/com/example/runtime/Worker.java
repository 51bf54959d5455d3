package com.example.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.ReentrantLock;

/** The entry class. */
@SuppressWarnings("CatchAndPrintStackTrace")
final class Worker {
  private static final InheritableThreadLocal<String> LOCAL = new InheritableThreadLocal<>();
  private static final List<long[]> HOARD = new ArrayList<>();

  private final byte[] weight;
  private final ReentrantLock lock = new ReentrantLock();
  private final Semaphore permits = new Semaphore(0);
  private int count;

  Worker(int megabytes) {
    weight = new byte[megabytes << 20];
  }

  synchronized int increment() {
    return ++count + weight.length;
  }

  void acquire() throws InterruptedException {
    permits.acquire();
  }

  int waiting() {
    return permits.getQueueLength();
  }

  void release() {
    permits.release();
  }

  boolean swapInterrupt(boolean set) {
    boolean was = Thread.interrupted();
    if (set) {
      Thread.currentThread().interrupt();
    }
    return was;
  }

  String remember(String value) {
    String before = LOCAL.get();
    LOCAL.set(value);
    return before + " on " + Thread.currentThread().getName();
  }

  void lock() {
    lock.lock();
  }

  void unlock() {
    lock.unlock();
  }

  void talk() throws InterruptedException {
    System.out.print("caller é ");
    Thread other = new Thread(() -> System.out.println("other thread"));
    other.start();
    other.join();
    System.err.println("x".repeat(100_000));
  }

  void startLateThread(Worker unused) {
    new Thread(
            () -> {
              try {
                Thread.sleep(1500);
                System.out.println("late");
              } catch (InterruptedException e) {
                e.printStackTrace();
              }
            })
        .start();
  }

  static String settings() {
    return System.getProperty("app.mode")
        + " "
        + System.getProperty("app.other")
        + " "
        + System.getenv("APP_TOKEN")
        + " "
        + System.getenv("APP_OTHER");
  }

  static long pid() {
    return ProcessHandle.current().pid();
  }

  @SuppressWarnings("SystemExitOutsideMain")
  static void exit() {
    System.exit(7);
  }

  static void hoard() {
    while (HOARD.add(new long[1000])) {}
  }

  @Override
  public String toString() {
    System.out.print("printing from toString ");
    return "worker";
  }
}
