package com.example.jmh;

import com.example.benchmark.Hello;
import com.example.benchmark.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** What only whole processes show: how soon they answer, and what they use while idle. */
final class Processes {
  private static final Duration SETTLING = Duration.ofSeconds(3);
  private static final Duration IDLING = Duration.ofSeconds(10);

  private final String classPath;

  record Idle(double shareOfCore, double residentMegabytes) {}

  Processes(String classPath) {
    this.classPath = classPath;
  }

  double millisToHello() throws IOException, InterruptedException {
    return millisToFirstLine(Hello.class);
  }

  double millisToFirstReply() throws IOException, InterruptedException {
    return millisToFirstLine(Main.class);
  }

  /** Of an enclave that has served each of its calls once. */
  Idle idle() throws IOException, InterruptedException {
    Process host = start(Main.class);
    host.getOutputStream().write('\n');
    host.getOutputStream().flush();
    awaitLine(host);
    awaitLine(host);
    ProcessHandle enclave = host.children().findAny().orElseThrow();
    Thread.sleep(SETTLING.toMillis());
    Duration before = enclave.info().totalCpuDuration().orElseThrow();
    Thread.sleep(IDLING.toMillis());
    Duration used = enclave.info().totalCpuDuration().orElseThrow().minus(before);
    long kilobytes =
        Files.readAllLines(Path.of("/proc/" + enclave.pid() + "/status")).stream()
            .filter(line -> line.startsWith("VmRSS:"))
            .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
            .sum();
    end(host);
    return new Idle((double) used.toNanos() / (double) IDLING.toNanos(), kilobytes / 1024.0);
  }

  private double millisToFirstLine(Class<?> main) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process host = start(main);
    awaitLine(host);
    double millis = (System.nanoTime() - start) / 1e6;
    end(host);
    return millis;
  }

  private Process start(Class<?> main) throws IOException {
    return new ProcessBuilder(
            System.getProperty("java.home") + "/bin/java", "-cp", classPath, main.getName())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
  }

  private static void awaitLine(Process host) throws IOException {
    if (host.inputReader().readLine() == null) {
      throw new IOException("The program failed.");
    }
  }

  /** Its enclave must be gone too, or it would slow the next start. */
  private static void end(Process host) throws IOException, InterruptedException {
    var enclaves = host.children().toList();
    host.getOutputStream().close();
    host.waitFor();
    enclaves.forEach(enclave -> enclave.onExit().join());
  }
}
