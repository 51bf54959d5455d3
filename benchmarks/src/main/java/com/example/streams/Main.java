package com.example.streams;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;

/** Times bytes through each kind of stream that crosses, and through a pipe to another JVM. */
public final class Main {
  private Main() {}

  private interface Transfer {
    void run() throws IOException;
  }

  /** Takes the megabytes of one transfer, and the number of rounds. */
  public static void main(String[] arguments) throws IOException {
    long bytes = Long.parseLong(arguments[0]) << 20;
    int rounds = Integer.parseInt(arguments[1]);
    System.out.println("| Stream | Buffer | ms | Pipe, ms | Median ratio | Least to most |");
    System.out.println("|---|---:|---:|---:|---:|---:|");
    for (int size : new int[] {8 << 10, 64 << 10}) {
      Process far =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-cp",
                  System.getProperty("java.class.path"),
                  "com.example.streams.Bytes",
                  Integer.toString(size),
                  Long.toString(bytes))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      try (OutputStream pipe = far.getOutputStream()) {
        Transfer in =
            () -> {
              pipe.write('r');
              Bytes.fill(pipe, size, bytes);
              Bytes.drain(far.getInputStream(), 1, 1);
            };
        Transfer out =
            () -> {
              pipe.write('w');
              pipe.flush();
              Bytes.drain(far.getInputStream(), size, bytes);
            };
        compare(
            "The enclave reads the host's",
            size,
            rounds,
            () -> Pump.drain(new Bytes.Source(), size, bytes),
            in);
        compare(
            "The host writes the enclave's",
            size,
            rounds,
            () -> Bytes.fill(Pump.sink(), size, bytes),
            in);
        compare(
            "The enclave writes the host's",
            size,
            rounds,
            () -> Pump.fill(OutputStream.nullOutputStream(), size, bytes),
            out);
        compare(
            "The host reads the enclave's",
            size,
            rounds,
            () -> Bytes.drain(Pump.source(), size, bytes),
            out);
      }
    }
  }

  /** A first round warms both up, and does not count. */
  private static void compare(String name, int size, int rounds, Transfer stream, Transfer pipe)
      throws IOException {
    stream.run();
    pipe.run();
    double[] streams = new double[rounds];
    double[] pipes = new double[rounds];
    double[] ratios = new double[rounds];
    for (int round = 0; round < rounds; round++) {
      streams[round] = millisOf(stream);
      pipes[round] = millisOf(pipe);
      ratios[round] = streams[round] / pipes[round];
    }
    Arrays.sort(streams);
    Arrays.sort(pipes);
    Arrays.sort(ratios);
    System.out.printf(
        Locale.ROOT,
        "| %s | %d KB | %.0f | %.0f | %.2f | %.2f to %.2f |%n",
        name,
        size >> 10,
        streams[rounds / 2],
        pipes[rounds / 2],
        ratios[rounds / 2],
        ratios[0],
        ratios[rounds - 1]);
  }

  private static double millisOf(Transfer transfer) throws IOException {
    long began = System.nanoTime();
    transfer.run();
    return (System.nanoTime() - began) / 1e6;
  }
}
