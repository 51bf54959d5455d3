package dev.genet.internal.micrometer.enclave;

import io.micrometer.core.instrument.Timer;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The bodies of the methods of a {@link Timer} that run code. Only the time goes to the host. */
public final class Timers {
  private Timers() {}

  public static void record(Timer timer, Runnable work) {
    long began = System.nanoTime();
    try {
      work.run();
    } finally {
      recordSince(began, timer);
    }
  }

  public static <T extends @Nullable Object> T record(Timer timer, Supplier<T> work) {
    long began = System.nanoTime();
    try {
      return work.get();
    } finally {
      recordSince(began, timer);
    }
  }

  public static <T extends @Nullable Object> T recordCallable(Timer timer, Callable<T> work)
      throws Exception {
    long began = System.nanoTime();
    try {
      return work.call();
    } finally {
      recordSince(began, timer);
    }
  }

  private static void recordSince(long began, Timer timer) {
    timer.record(System.nanoTime() - began, TimeUnit.NANOSECONDS);
  }
}
