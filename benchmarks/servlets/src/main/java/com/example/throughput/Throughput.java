package com.example.throughput;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;

/**
 * Deploys a WAR and its partitioned copy in one Tomcat, and the WAR again in one under Gramine, and
 * loads them in turn. Arguments: the seconds of a turn, the rounds, the plain and the partitioned
 * application in the working directory, and optionally the command that runs a JVM under Gramine.
 */
public final class Throughput {
  private static final int[] CLIENTS = {1, 4, 16, 64};
  private static final int WARM_UP_CLIENTS = 4;
  private static final int WARM_UP_ROUNDS_PER_ROUND = 4;

  private static final int ENCLAVE = 0;
  private static final List<String> NAMES = List.of("enclave", "plain", "Gramine");

  private final double turnSeconds;
  private final int rounds;

  private Throughput(double turnSeconds, int rounds) {
    this.turnSeconds = turnSeconds;
    this.rounds = rounds;
  }

  public static void main(String[] arguments) throws Exception {
    Throughput throughput =
        new Throughput(Double.parseDouble(arguments[0]), Integer.parseInt(arguments[1]));
    String plain = arguments[2];
    String partitioned = arguments[3];
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    try (TomcatProcess tomcat = new TomcatProcess(java, plain, partitioned);
        TomcatProcess gramine =
            arguments.length > 4 ? new TomcatProcess(arguments[4], plain) : null) {
      List<URI> variants =
          new ArrayList<>(List.of(tomcat.addressOf(partitioned), tomcat.addressOf(plain)));
      if (gramine != null) {
        variants.add(gramine.addressOf(plain));
      }
      throughput.compare(variants);
    }
  }

  /** The variants are in the order of {@link #NAMES}. */
  private void compare(List<URI> variants) throws Exception {
    System.out.print("servlet  clients  enclave/s");
    for (String baseline : NAMES.subList(ENCLAVE + 1, variants.size())) {
      System.out.printf(" %10s  %-21s", baseline + "/s", "share (least to most)");
    }
    System.out.println();
    for (String servlet : List.of("sign", "echo")) {
      List<Load> loads = new ArrayList<>();
      for (URI variant : variants) {
        loads.add(new Load(variant.resolve(servlet), turnSeconds));
      }
      measure(loads, WARM_UP_CLIENTS, WARM_UP_ROUNDS_PER_ROUND * rounds);
      for (int clients : CLIENTS) {
        printRow(servlet, clients, measure(loads, clients, rounds));
      }
    }
  }

  /** Returns requests a second, by variant and round. */
  private static double[][] measure(List<Load> loads, int clients, int rounds)
      throws InterruptedException, ExecutionException {
    double[][] rates = new double[loads.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int variant = 0; variant < loads.size(); variant++) {
        rates[variant][round] = loads.get(variant).requestsPerSecond(clients);
      }
    }
    return rates;
  }

  private void printRow(String servlet, int clients, double[][] rates) {
    System.out.printf("%-7s %8d %10.0f", servlet, clients, median(rates[ENCLAVE]));
    for (double[] baseline : Arrays.copyOfRange(rates, ENCLAVE + 1, rates.length)) {
      double[] percent =
          IntStream.range(0, rounds)
              .mapToDouble(round -> 100 * rates[ENCLAVE][round] / baseline[round])
              .sorted()
              .toArray();
      String range = "(%.0f to %.0f)".formatted(percent[0], percent[rounds - 1]);
      System.out.printf(" %10.0f  %4.0f%% %-15s", median(baseline), median(percent), range);
    }
    System.out.println();
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
