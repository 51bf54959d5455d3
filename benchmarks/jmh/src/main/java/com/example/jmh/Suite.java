package com.example.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Runs each benchmark once in every round, in a fresh JVM, and prints each beside its baseline.
 * Arguments: the rounds, the enclave's folder, the class path that was partitioned, and the table
 * to write.
 */
public final class Suite {
  private static final int STARTS_PER_ROUND = 7;
  private static final int[] PERCENTILES = {50, 99};
  private static final String CROWDS = "Calls.from";
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  private final Figures figures = new Figures();

  private Suite() {}

  public static void main(String[] arguments)
      throws RunnerException, IOException, InterruptedException {
    String hostJar = arguments[1] + "/host.jar";
    Processes processes = new Processes(hostJar + ":" + arguments[2]);
    Suite suite = new Suite();
    for (int round = 1; round <= Integer.parseInt(arguments[0]); round++) {
      System.err.println("Round " + round + "...");
      putFirstOnClassPath("");
      suite.measure(options(Graphs.class.getName()));
      // The graphs need the entry class itself, and all others its proxy.
      putFirstOnClassPath(hostJar + ":");
      suite.measure(options("jmh.(Calls|Loopback|Work)").exclude(CROWDS));
      // So many threads leave the JIT compilers little of the cores.
      suite.measure(options(CROWDS).warmupIterations(5));
      suite.measureLatencies();
      for (int i = 0; i < STARTS_PER_ROUND; i++) {
        suite.figures.add("hello", 1000 * processes.millisToHello());
        suite.figures.add("start", 1000 * processes.millisToFirstReply());
      }
    }
    suite.print();
    suite.figures.write(Path.of(arguments[3]));
    printAllocation();
    Processes.Idle idle = processes.idle();
    System.out.printf(
        Locale.ROOT,
        "An idle enclave uses %.2f%% of a core (target: under 1) and %.1f MB (under 60).%n",
        100 * idle.shareOfCore(),
        idle.residentMegabytes());
  }

  private static ChainedOptionsBuilder options(String pattern) {
    return options(pattern, Mode.Throughput);
  }

  private static ChainedOptionsBuilder options(String pattern, Mode mode) {
    return new OptionsBuilder()
        .include(pattern)
        .mode(mode)
        .timeUnit(TimeUnit.MICROSECONDS)
        .forks(1)
        .warmupIterations(2)
        .warmupTime(TimeValue.seconds(2))
        .measurementIterations(1)
        .measurementTime(TimeValue.seconds(2))
        .shouldFailOnError(true)
        .output("jmh.log");
  }

  /** JMH gives its forks this JVM's class path. */
  private static void putFirstOnClassPath(String entry) {
    System.setProperty("java.class.path", entry + CLASS_PATH);
  }

  private void measure(ChainedOptionsBuilder options) throws RunnerException {
    for (RunResult result : new Runner(options.build()).run()) {
      figures.add(nameOf(result.getParams()), 1 / result.getPrimaryResult().getScore());
    }
  }

  private void measureLatencies() throws RunnerException {
    Options options =
        options(Latencies.class.getName(), Mode.SampleTime).warmupIterations(1).build();
    for (RunResult result : new Runner(options).run()) {
      for (int percentile : PERCENTILES) {
        figures.add(
            nameOf(result.getParams()) + " " + percentile,
            result.getPrimaryResult().getStatistics().getPercentile(percentile));
      }
    }
  }

  private static String nameOf(BenchmarkParams params) {
    Collection<String> keys = params.getParamsKeys();
    return params.getBenchmark().replaceFirst(".*\\.", "")
        + keys.stream().map(key -> " " + params.getParam(key)).collect(Collectors.joining());
  }

  private void print() {
    System.out.println("On the process back end. Nothing here ran on SGX.");
    Figures.printHeading();
    figures.print("Empty call / TCP round trip", "empty", "roundTrip", 0.1);
    figures.print("Empty call to the host / to the enclave", "callback", "empty", 1.5);
    figures.print("Calls from 8 threads / from one", "from8", "empty", 2);
    figures.print("Calls from 64 threads / from one", "from64", "empty", 2);
    for (int percentile : PERCENTILES) {
      for (int pause : new int[] {0, 2}) {
        String which = " " + pause + " " + percentile;
        String title = "Calls " + pause + " ms apart, p" + percentile + " / TCP";
        figures.print(title, "call" + which, "overTcp" + which, 0);
      }
    }
    figures.print("Call with 500 objects / copy by hand", "order", "orderByHand", 2.5);
    for (String lines : new String[] {"3", "100"}) {
      String title = "Order of " + lines + " lines / ";
      String own = "copy genet " + lines;
      figures.print(title + "FST", own, "copy fst " + lines, 0);
      figures.print(title + "Kryo", own, "copy kryo " + lines, 0.6);
      figures.print(title + "Fory", own, "copy fory " + lines, 1.2);
      figures.print(title + "Genet unchecked", own, "copy unchecked " + lines, 0);
    }
    figures.print("1 MB in and out / four copies", "megabyte", "fourCopies", 3.5);
    figures.print("AES-GCM of 1 KB / plain", "aes true", "aes false", 3);
    figures.print("RSA-2048 signature / plain", "rsa true", "rsa false", 1.05);
    figures.print("FFT of 256 points / plain", "fft true", "fft false", 2);
    figures.print("First reply / java printing a line", "start", "hello", 5);
  }

  private static void printAllocation() throws RunnerException {
    RunResult result =
        new Runner(options("Calls.empty").addProfiler(GCProfiler.class).build()).runSingle();
    System.out.printf(
        Locale.ROOT,
        "An empty call allocates %.2f bytes on the host.%n",
        Objects.requireNonNull(result.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
  }
}
