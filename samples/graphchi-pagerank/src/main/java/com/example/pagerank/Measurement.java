package com.example.pagerank;

import com.example.pagerank.host.BatchProgram;
import com.example.pagerank.host.Ciphertext;
import com.example.pagerank.host.PlainProgram;
import com.example.pagerank.host.Program;
import com.example.pagerank.host.Shards;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Times the plain program and the batch boundary in turn, so that both meet the same load. */
final class Measurement {
  private static final int ROUNDS = 5;

  private record Cost(double seconds, double cpuSeconds) {}

  private Measurement() {}

  static void print(Shards<Float> plain, Shards<Ciphertext> encrypted) throws IOException {
    List<Double> ratios = new ArrayList<>();
    List<Double> cpuRatios = new ArrayList<>();
    System.out.println("  round   plain s   batch s   plain CPU s   batch CPU s");
    for (int round = 0; round <= ROUNDS; round++) {
      Cost base = costOf(plain, PlainProgram::new);
      Cost batch = costOf(encrypted, BatchProgram::new);
      System.out.printf(
          "%7s %9.2f %9.2f %13.2f %13.2f%n",
          round == 0 ? "warm-up" : round,
          base.seconds(),
          batch.seconds(),
          base.cpuSeconds(),
          batch.cpuSeconds());
      if (round > 0) {
        ratios.add(batch.seconds() / base.seconds());
        cpuRatios.add(batch.cpuSeconds() / base.cpuSeconds());
      }
    }
    System.out.printf(
        "Median ratio to the plain program: %.2f in time, %.2f in CPU time.%n",
        median(ratios), median(cpuRatios));
  }

  private static <T> Cost costOf(Shards<T> shards, Supplier<Program<T>> program)
      throws IOException {
    double cpuAtStart = cpuSeconds();
    long start = System.nanoTime();
    shards.run(program.get());
    return new Cost((System.nanoTime() - start) / 1e9, cpuSeconds() - cpuAtStart);
  }

  /** Of this process and the enclave's. */
  private static double cpuSeconds() {
    ProcessHandle host = ProcessHandle.current();
    return Stream.concat(Stream.of(host), host.descendants())
            .flatMap(process -> process.info().totalCpuDuration().stream())
            .mapToLong(Duration::toNanos)
            .sum()
        / 1e9;
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
