package com.example.throughput;

import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Keeps one servlet busy for a turn, and checks every answer. */
final class Load {
  private final URI servlet;
  private final byte[] expected;
  private final long turnNanos;

  Load(URI servlet, double turnSeconds) throws IOException, GeneralSecurityException {
    this.servlet = servlet;
    expected = Answers.expectedOf(servlet);
    turnNanos = (long) (turnSeconds * 1e9);
  }

  double requestsPerSecond(int clients) throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    Callable<Long> client = () -> callUntil(start + turnNanos);
    ExecutorService threads = Executors.newFixedThreadPool(clients);
    try {
      long total = 0;
      for (Future<Long> calls : threads.invokeAll(Collections.nCopies(clients, client))) {
        total += calls.get();
      }
      return total * 1e9 / (System.nanoTime() - start);
    } finally {
      threads.shutdown();
    }
  }

  private long callUntil(long deadline) throws IOException {
    try (Client client = new Client("POST", servlet)) {
      long calls = 0;
      do {
        if (!Arrays.equals(client.call(), expected)) {
          throw new IOException(servlet + " gave a wrong answer.");
        }
        calls++;
      } while (System.nanoTime() - deadline < 0);
      return calls;
    }
  }
}
