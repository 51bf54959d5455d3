package com.example.throughput;

import com.example.tomcat.Server;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Deploys a WAR and its partitioned copy in one Tomcat, and loads them in turn. Arguments: the two
 * WARs, and the seconds of a round.
 */
public final class Throughput {
  private static final int[] CLIENTS = {1, 4, 16, 64};
  private static final int ROUNDS = 15;
  private static final int WARM_UP_ROUNDS = 30;

  private static final int WARM_UP_CLIENTS = 4;

  private final int port;
  private final long roundNanos;

  private Throughput(int port, double roundSeconds) {
    this.port = port;
    roundNanos = (long) (roundSeconds * 1e9);
  }

  public static void main(String[] arguments) throws Exception {
    try (Server server = new Server()) {
      server.addWar("/plain", Path.of(arguments[0]));
      server.addWar("/genet", Path.of(arguments[1]));
      Throughput throughput = new Throughput(server.start(), Double.parseDouble(arguments[2]));
      System.out.println("servlet  clients    plain/s  enclave/s  ratio (least to most)");
      for (String servlet : new String[] {"sign", "echo"}) {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
          throughput.measure("/plain/" + servlet, WARM_UP_CLIENTS);
          throughput.measure("/genet/" + servlet, WARM_UP_CLIENTS);
        }
        for (int clients : CLIENTS) {
          throughput.compare(servlet, clients);
        }
      }
    }
  }

  /** Prints medians. */
  private void compare(String servlet, int clients)
      throws InterruptedException, ExecutionException {
    double[] plain = new double[ROUNDS];
    double[] enclave = new double[ROUNDS];
    double[] percent = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      plain[round] = measure("/plain/" + servlet, clients);
      enclave[round] = measure("/genet/" + servlet, clients);
      percent[round] = 100 * enclave[round] / plain[round];
    }
    Arrays.sort(plain);
    Arrays.sort(enclave);
    Arrays.sort(percent);
    int middle = ROUNDS / 2;
    System.out.printf(
        "%-7s %8d %10.0f %10.0f %5.0f%% (%.0f to %.0f)%n",
        servlet,
        clients,
        plain[middle],
        enclave[middle],
        percent[middle],
        percent[0],
        percent[ROUNDS - 1]);
  }

  /** Returns requests a second. */
  private double measure(String path, int clients) throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    Callable<Long> load =
        () -> {
          try (Client client = new Client(port, path)) {
            long calls = 0;
            do {
              client.call();
              calls++;
            } while (System.nanoTime() - start < roundNanos);
            return calls;
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      long total = 0;
      for (Future<Long> calls : threads.invokeAll(Collections.nCopies(clients, load))) {
        total += calls.get();
      }
      return total * 1e9 / (System.nanoTime() - start);
    } finally {
      threads.shutdown();
    }
  }
}
