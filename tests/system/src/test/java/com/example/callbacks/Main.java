package com.example.callbacks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Passes lambdas and streams to {@link Counter}. */
public final class Main {
  static int level;
  static List<String> log = new ArrayList<>();

  private Main() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Counter counter = new Counter();
    Counter.Listener printer = (number, soFar) -> System.out.println("step " + number + soFar);
    switch (arguments[0]) {
      case "order" -> {
        System.out.println(counter.count(3, printer, printer));
        attempt(() -> counter.count(1, printer, null));
      }
      case "flood" -> {
        long[] totals = new long[2];
        OutputStream sink =
            new ByteArrayOutputStream() {
              @Override
              public synchronized void write(byte[] bytes, int offset, int length) {
                totals[1] += length;
              }
            };
        counter.flood(item -> totals[0] = 31 * totals[0] + item.number(), sink);
        System.out.println(Arrays.toString(totals));
      }
      case "throwing" -> attempt(() -> counter.report(Integer::parseInt));
      case "reentrant" ->
          counter.report(text -> System.out.println(text + " " + counter.progress()));
      case "statics" -> {
        List<String> first = log;
        level = 5;
        Counter.log("one", false);
        System.out.println(level + " " + log + (log == first));
        attempt(() -> Counter.log("two", true));
        System.out.println(level + " " + log + first);
      }
      case "large" -> {
        long total = 0;
        // Four times the heap in all, of which the enclave's own heap sees nothing.
        for (int round = 0; round < 64; round++) {
          byte[] large = new byte[(int) (Runtime.getRuntime().maxMemory() / 16)];
          total += counter.size(() -> large.length) == large.length ? 1 : 0;
        }
        System.out.println(total);
      }
      default -> keepAndDrop(counter);
    }
  }

  private static void keepAndDrop(Counter counter) throws InterruptedException {
    List<String> captured = new ArrayList<>();
    Counter.Listener listener = (number, soFar) -> captured.addAll(soFar);
    WeakReference<Object> weak = new WeakReference<>(listener);
    counter.keep(listener);
    System.out.println(counter.kept() == listener);
    listener = null;
    System.gc();
    counter.useKept();
    counter.keep(null);
    while (weak.get() != null) {
      System.gc();
      Thread.sleep(20);
      counter.useKept();
    }
    System.out.println("released");
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }
}
