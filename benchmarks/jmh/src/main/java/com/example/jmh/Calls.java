package com.example.jmh;

import com.example.benchmark.Callee;
import com.example.benchmark.Order;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Calls that do no work, so that only the crossing is measured. */
@State(Scope.Thread)
public class Calls {
  private static final int MEGABYTE = 1 << 20;
  private static final int CALLBACKS = 1000;
  private static final int LINES_OF_500_OBJECTS = 83;

  private final Callee callee = new Callee();
  private final Order order = Order.of(LINES_OF_500_OBJECTS);
  private final HandCopy handCopy = new HandCopy();

  /** Only for the threads that need them. */
  @State(Scope.Thread)
  public static class Megabytes {
    final byte[][] arrays = new byte[5][MEGABYTE];
  }

  @Benchmark
  public void empty() {
    callee.empty();
  }

  @Benchmark
  @OperationsPerInvocation(CALLBACKS)
  public void callback() {
    callee.repeat(() -> {}, CALLBACKS);
  }

  @Benchmark
  @Threads(8)
  public void from8() {
    callee.empty();
  }

  @Benchmark
  @Threads(64)
  public void from64() {
    callee.empty();
  }

  @Benchmark
  public int order() {
    return callee.lines(order);
  }

  @Benchmark
  public Order orderByHand() {
    return handCopy.of(order);
  }

  @Benchmark
  public byte[] megabyte(Megabytes given) {
    return callee.swap(given.arrays[0]);
  }

  @Benchmark
  public void fourCopies(Megabytes given) {
    for (int i = 0; i < 4; i++) {
      System.arraycopy(given.arrays[i], 0, given.arrays[i + 1], 0, MEGABYTE);
    }
  }
}
