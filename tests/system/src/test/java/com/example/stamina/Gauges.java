package com.example.stamina;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** What a process holds. */
final class Gauges {
  private Gauges() {}

  static ObjectName beanName() throws JMException {
    return new ObjectName("dev.genet:type=Enclave,name=" + Ledger.class.getName());
  }

  static Object attribute(String name) throws JMException, InterruptedException {
    while (!ManagementFactory.getPlatformMBeanServer().isRegistered(beanName())) {
      Thread.sleep(50);
    }
    return ManagementFactory.getPlatformMBeanServer().getAttribute(beanName(), name);
  }

  static long hostHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Only root can list those of a jailed process. Others see the size of its table. */
  static long descriptors(long pid) throws IOException {
    Path folder = Path.of("/proc/" + pid + "/fd");
    if (!Files.isReadable(folder)) {
      return status(pid, "FDSize");
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.count();
    }
  }

  static long status(long pid, String name) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }

  static long channels() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .filter(line -> line.contains("genet-channel"))
        .count();
  }

  static long channelKilobytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/smaps")).stream()
        .dropWhile(line -> !line.contains("genet-channel"))
        .filter(line -> line.startsWith("Size:"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }

  static List<String> genetThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("genet-"))
        .toList();
  }
}
