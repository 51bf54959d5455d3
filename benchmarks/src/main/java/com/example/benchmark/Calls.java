package com.example.benchmark;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times round trips in turns, so that a noisy machine disturbs all of them alike. */
public final class Calls {
  private static final int WARM_UP_ROUNDS = 15;
  private static final int ROUNDS = 21;
  private static final long NANOS_PER_TURN = 100_000_000;
  private static final int CALLS_PER_CLOCK_READ = 16;

  private interface Trip {
    void make() throws IOException;
  }

  private Calls() {}

  public static void main(String[] arguments) throws IOException {
    Callee callee = new Callee();
    byte[] kilobyte = new byte[1024];
    List<String> words =
        IntStream.range(0, 100).mapToObj(i -> "word " + i).collect(Collectors.toList());
    Order order = Order.of(100);
    Process echo = new ProcessBuilder("cat").start();

    Map<String, Trip> trips = new LinkedHashMap<>();
    trips.put("one byte through cat (baseline)", () -> ping(echo));
    trips.put("empty call", callee::empty);
    trips.put("call with 1 KB of bytes", () -> callee.length(kilobyte));
    trips.put("call with a list of 100 strings", () -> callee.size(words));
    trips.put("call with an order of 100 lines", () -> callee.lines(order));

    Map<String, List<Double>> micros = new LinkedHashMap<>();
    for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
      for (Map.Entry<String, Trip> trip : trips.entrySet()) {
        double mean = microsPerTrip(trip.getValue());
        if (round >= 0) {
          micros.computeIfAbsent(trip.getKey(), name -> new ArrayList<>()).add(mean);
        }
      }
    }
    echo.destroy();
    print(micros);
  }

  /** One turn, for {@link JailCost}. */
  public static double microsPerEmptyCall() throws IOException {
    return microsPerTrip(new Callee()::empty);
  }

  private static void ping(Process echo) throws IOException {
    echo.getOutputStream().write(0);
    echo.getOutputStream().flush();
    if (echo.getInputStream().read() < 0) {
      throw new EOFException("cat has ended");
    }
  }

  private static double microsPerTrip(Trip trip) throws IOException {
    long start = System.nanoTime();
    long count = 0;
    for (; System.nanoTime() - start < NANOS_PER_TURN; count += CALLS_PER_CLOCK_READ) {
      for (int i = 0; i < CALLS_PER_CLOCK_READ; i++) {
        trip.make();
      }
    }
    return (double) (System.nanoTime() - start) / 1000 / (double) count;
  }

  private static void print(Map<String, List<Double>> micros) {
    micros.values().forEach(Collections::sort);
    double baseline = micros.values().iterator().next().get(ROUNDS / 2);
    System.out.println("Microseconds per round trip, on the process back end (no SGX):");
    System.out.printf("%-34s %8s %8s %8s %12s%n", "", "median", "least", "most", "of baseline");
    micros.forEach(
        (name, sorted) ->
            System.out.printf(
                "%-34s %8.2f %8.2f %8.2f %12.2f%n",
                name,
                sorted.get(ROUNDS / 2),
                sorted.get(0),
                sorted.get(ROUNDS - 1),
                sorted.get(ROUNDS / 2) / baseline));
  }
}
