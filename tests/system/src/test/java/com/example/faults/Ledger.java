package com.example.faults;

import java.lang.ref.WeakReference;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The entry class. */
final class Ledger {
  private static final List<WeakReference<Ledger>> ALL = new ArrayList<>();
  private static final ThreadLocal<String> NOTE = new ThreadLocal<>();

  private final AtomicInteger running = new AtomicInteger();
  private final List<long[]> hoard = new ArrayList<>();
  private volatile Object[] chain;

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
    try {
      counter[0]++;
      listener.accept(new Ledger());
      System.out.print('.');
      listener.accept(new Ledger());
    } finally {
      running.decrementAndGet();
    }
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

  /** Keeps the heap within a few kilobytes of full, so that other calls fail at any step. */
  void crowdHeap(int rounds) {
    // Linking a first call takes memory, as in any program.
    spin(0);
    try {
      fillHeap(100_000);
      for (int i = 0; i < 4; i++) {
        chain = (Object[]) chain[0];
      }
      Object[] base = chain;
      for (int round = 0; round < rounds; round++) {
        fillHeap(20);
        for (int step = 0; step < 6; step++) {
          for (int i = (round * 7 + step * 11) % 30; i > 0 && chain != base; i--) {
            chain = (Object[]) chain[0];
          }
          spin(4_000_000);
        }
        chain = base;
      }
    } finally {
      chain = null;
    }
  }

  private static void spin(long nanos) {
    for (long end = System.nanoTime() + nanos; System.nanoTime() < end; ) {}
  }

  private void fillHeap(int linkLength) {
    try {
      while (true) {
        Object[] link = new Object[linkLength];
        link[0] = chain;
        chain = link;
      }
    } catch (OutOfMemoryError full) {
      // That is the aim.
    }
  }

  Map<String, Long> tally(List<String> words, long weight, double unused) {
    Map<String, Long> tally = new HashMap<>();
    tally.put(words.get(0), weight);
    return tally;
  }

  Set<Touchy> touch(Set<Touchy> keys) {
    return keys;
  }

  /** Its hash fails an assertion in the enclave alone, where calls run on a subclass of Thread. */
  static final class Touchy {
    @Override
    public int hashCode() {
      if (Thread.currentThread().getClass() != Thread.class) {
        throw new AssertionError("a copy");
      }
      return 1;
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  String show(List<LocalDate> days) {
    return days.toString();
  }

  int count(List<String> words) {
    return words.size();
  }
}
