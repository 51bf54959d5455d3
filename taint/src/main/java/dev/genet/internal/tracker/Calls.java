package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkThread;
import org.jspecify.annotations.Nullable;

/**
 * Carries labels beside calls, in one word of the thread. The caller packs its arguments' labels
 * into it, and the callee takes them out. The label of a result or an exception comes back the same
 * way. At all other times the word is 0.
 *
 * <p>A callee that is native, or that HotSpot has replaced, leaves the word alone. Its result so
 * gets the labels of all its arguments.
 */
public final class Calls {
  private Calls() {}

  public static @Nullable JdkThread thread() {
    return Tracker.started ? JdkThread.currentThread() : null;
  }

  public static long enter(@Nullable JdkThread thread) {
    if (thread == null) {
      return 0;
    }
    long labels = thread.transit;
    thread.transit = 0;
    return labels;
  }

  public static void pass(long labels, @Nullable JdkThread thread) {
    if (thread != null) {
      thread.transit = labels;
    }
  }

  /** Keeps the label of an exception that was only passing through. */
  public static void raise(long label, @Nullable JdkThread thread) {
    if (thread != null) {
      thread.transit |= label;
    }
  }

  public static int take(@Nullable JdkThread thread) {
    if (thread == null) {
      return 0;
    }
    long labels = thread.transit;
    thread.transit = 0;
    return unite(labels);
  }

  /** For callers that are not woven. */
  public static int take() {
    return take(thread());
  }

  public static int unite(long labels) {
    if (Settings.width == 1) {
      return (int) ((labels | -labels) >>> 63);
    }
    int half = (int) (labels | labels >>> 32);
    half |= half >>> 16;
    half |= half >>> 8;
    return (half | half >>> 4) & 15;
  }

  /** Where an argument's label lies in the word. The last arguments of many share a place. */
  static int shiftOf(int argument) {
    return Math.min(
        (Settings.implicit ? argument + 1 : argument) * Settings.width, 64 - Settings.width);
  }
}
