package com.example.callbacks;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Passes lambdas and streams to {@link Counter}. */
public final class Main {
  static int level;
  static List<String> log = new ArrayList<>();

  private Main() {}

  public static void main(String[] arguments) throws IOException {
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
      default -> {
        counter.keep(printer);
        counter.useKept();
      }
    }
  }

  private static void attempt(Runnable call) {
    try {
      call.run();
    } catch (RuntimeException e) {
      System.out.println(e);
    }
  }
}
