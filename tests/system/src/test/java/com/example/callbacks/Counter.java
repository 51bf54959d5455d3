package com.example.callbacks;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** The entry class. */
final class Counter {
  interface Listener {
    void step(int number, List<String> soFar);

    default void done() {
      System.out.println("done, on the host");
    }
  }

  record Item(int number) {}

  private Listener kept;
  private int progress;

  boolean count(int to, Listener listener, Listener same) {
    List<String> soFar = new ArrayList<>();
    for (int number = 1; number <= to; number++) {
      soFar.add("n" + number);
      listener.step(number, soFar);
      System.out.println("counted " + number);
    }
    listener.done();
    if (same == null) {
      throw new IllegalStateException("after the callbacks");
    }
    return listener == same;
  }

  void flood(Consumer<Item> consumer, OutputStream out) throws IOException {
    IntStream.range(0, 200_000).parallel().mapToObj(Item::new).forEachOrdered(consumer);
    for (int megabyte = 0; megabyte < 1000; megabyte++) {
      out.write(new byte[1 << 20]);
    }
  }

  synchronized void report(Consumer<String> consumer) {
    progress = 7;
    consumer.accept("ask me");
    System.out.flush();
  }

  synchronized int progress() {
    return progress;
  }

  void keep(Listener listener) {
    kept = listener;
  }

  void useKept() {
    if (kept != null) {
      kept.done();
    }
  }

  Listener kept() {
    return kept;
  }

  int size(IntSupplier size) {
    return size.getAsInt();
  }

  static void log(String line, boolean replace) {
    Main.log.add(line + " at " + Main.level++);
    if (replace) {
      Main.log = new ArrayList<>(List.of("replaced"));
      throw new IllegalStateException();
    }
  }
}
