package com.example.faults;

import java.lang.ref.WeakReference;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The entry class. */
final class Ledger {
  private static final List<WeakReference<Ledger>> ALL = new ArrayList<>();
  private static final ThreadLocal<String> NOTE = new ThreadLocal<>();

  private final AtomicInteger running = new AtomicInteger();
  private final List<long[]> hoard = new ArrayList<>();

  Ledger() {
    synchronized (ALL) {
      ALL.add(new WeakReference<>(this));
    }
  }

  /** Puts something into its argument that cannot leave. */
  Ledger(List<Object> spoiled) {
    this();
    spoiled.add(Thread.currentThread());
  }

  static int alive() {
    System.gc();
    synchronized (ALL) {
      ALL.removeIf(reference -> reference.get() == null);
      return ALL.size();
    }
  }

  String secretOf(String user) {
    return "secret of " + user;
  }

  int running() {
    return running.get();
  }

  String swapNote(String next) {
    String last = NOTE.get();
    NOTE.set(next);
    return last;
  }

  byte[] echo(byte[] bytes) {
    return bytes.clone();
  }

  Ledger busy(int[] counter, Consumer<Ledger> listener) {
    running.incrementAndGet();
    counter[0]++;
    listener.accept(new Ledger());
    System.out.print('.');
    listener.accept(new Ledger());
    running.decrementAndGet();
    return new Ledger();
  }

  synchronized void print() {
    running.incrementAndGet();
    System.out.print('.');
    running.decrementAndGet();
  }

  void printElsewhere() throws InterruptedException {
    Thread other = new Thread(this::print);
    other.start();
    other.join();
  }

  @SuppressWarnings("DoNotCallSuggester")
  void refuse(String why) {
    throw new IllegalStateException(why);
  }

  /** Exhausts the stack at each step of printing in turn. */
  @SuppressWarnings("InfiniteRecursion")
  int printUntilOverflow() {
    try {
      return printUntilOverflow();
    } catch (StackOverflowError e) {
      System.out.print('.');
      return 7;
    }
  }

  int allocate(int longs, int[] counter) {
    counter[0]++;
    return new long[longs].length;
  }

  void exhaustHeap() {
    try {
      while (hoard.add(new long[1000])) {}
    } finally {
      hoard.clear();
    }
  }

  String show(List<LocalDate> days) {
    return days.toString();
  }

  int count(List<String> words) {
    return words.size();
  }
}
