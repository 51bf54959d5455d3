package com.example.stamina;

import dev.genet.Enclave;
import dev.genet.EnclaveException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Each scenario prints lines of a name and figures. */
public final class Main {
  private static final int THREADS = 64;
  private static final long OWN_PID = ProcessHandle.current().pid();

  private Main() {}

  public static void main(String[] arguments) throws Exception {
    int amount = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 0;
    ExecutorService pool = Executors.newCachedThreadPool();
    try {
      switch (arguments[0]) {
        case "soak" -> soak(pool, amount);
        case "kills" -> killEnclaves(pool, amount);
        case "allocation" -> allocation();
        case "jmx" -> jmx();
        default -> {
          Mix.expect("text", Ledger.throughAFile("text"));
          flood(pool, 4, amount);
          System.out.println("right");
        }
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static void flood(ExecutorService pool, int threads, long calls) throws Exception {
    AtomicLong left = new AtomicLong(calls);
    List<Callable<Object>> callers = new ArrayList<>();
    for (int thread = 0; thread < threads; thread++) {
      long owner = calls + thread;
      callers.add(
          () -> {
            for (Mix mix = new Mix(owner); left.get() > 0; ) {
              left.addAndGet(-mix.call());
            }
            return null;
          });
    }
    for (Future<Object> caller : pool.invokeAll(callers)) {
      caller.get();
    }
  }

  private static void soak(ExecutorService pool, int calls) throws Exception {
    for (int part : new int[] {calls / 10, calls}) {
      flood(pool, THREADS, part);
      while ((Integer) Gauges.attribute("Handles") > 0) {
        System.gc();
        Thread.sleep(50);
      }
      long enclave = enclaveProcess().orElseThrow().pid();
      System.out.println("hostHeap " + Gauges.hostHeap());
      System.out.println("enclaveHeap " + Ledger.usedHeap(true));
      System.out.println("hostDescriptors " + Gauges.descriptors(OWN_PID));
      System.out.println("enclaveDescriptors " + Gauges.descriptors(enclave));
      System.out.println("enclaveThreads " + Gauges.status(enclave, "Threads"));
      System.out.println("sharedKilobytes " + Gauges.status(enclave, "RssShmem"));
      System.out.println("channelKilobytes " + Gauges.channelKilobytes());
      System.out.println("channels " + Gauges.channels());
      System.out.println("calls " + Gauges.attribute("Calls"));
    }
  }

  /** Some kills hit an enclave that is still starting. */
  private static void killEnclaves(ExecutorService pool, int kills) throws Exception {
    Mix.expect("text", Ledger.throughAFile("text"));
    Gauges.attribute("Alive");
    stopAndReport();
    AtomicBoolean killing = new AtomicBoolean(true);
    AtomicLong answers = new AtomicLong();
    List<Future<?>> callers = new ArrayList<>();
    for (int thread = 0; thread < 4; thread++) {
      callers.add(pool.submit(() -> callThroughDeaths(killing, answers)));
    }
    Random random = new Random(1);
    for (int done = 0; done < kills; ) {
      Thread.sleep(random.nextInt(600));
      done += enclaveProcess().filter(ProcessHandle::destroyForcibly).isPresent() ? 1 : 0;
    }
    for (long before = answers.get(); answers.get() < before + 1000; ) {
      Thread.sleep(10);
    }
    killing.set(false);
    for (Future<?> caller : callers) {
      caller.get();
    }
    stopAndReport();
  }

  private static void callThroughDeaths(AtomicBoolean killing, AtomicLong answers) {
    while (killing.get()) {
      try {
        for (Mix mix = new Mix(answers.get()); killing.get(); ) {
          answers.addAndGet(mix.call());
        }
      } catch (EnclaveException death) {
        if (!death.getMessage().matches("(?s).*(killed by signal 9|to the running enclave).*")) {
          throw death;
        }
      }
    }
  }

  private static void stopAndReport() throws Exception {
    Enclave.of(Ledger.class).stop();
    System.out.println("children " + ProcessHandle.current().children().count());
    System.out.println("descriptors " + Gauges.descriptors(OWN_PID));
    System.out.println("channels " + Gauges.channels());
    System.out.println("threads " + Gauges.genetThreads().size());
  }

  private static void allocation() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    Ledger ledger = new Ledger(0);
    for (int round = 0; round < 2; round++) {
      Ledger.usedHeap(true);
      long enclave = Ledger.usedHeap(false);
      long host = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 500_000; i++) {
        ledger.nothing();
      }
      System.out.println("host " + (threads.getCurrentThreadAllocatedBytes() - host));
      System.out.println("enclave " + (Ledger.usedHeap(false) - enclave));
    }
  }

  private static void jmx() throws Exception {
    Ledger first = new Ledger(0);
    Enclave.of(Ledger.class).stop();
    Ledger second = new Ledger(0);
    for (Runnable failing :
        List.<Runnable>of(
            first::nothing,
            second::tooMuch,
            second::tooMuch,
            () -> second.fill(new byte[2 << 20], (byte) 0))) {
      try {
        failing.run();
      } catch (EnclaveException expected) {
        System.out.println("threw 1");
      }
    }
    for (int i = 0; i < 93; i++) {
      second.nothing();
    }
    for (String name : "Alive Calls Refusals Blocks Failures Restarts Handles".split(" ", -1)) {
      System.out.println(
          name
              + " "
              + (name.equals("Alive")
                  ? Boolean.compare((Boolean) Gauges.attribute(name), false)
                  : Gauges.attribute(name)));
    }
    for (String name : List.of("LatencyMeanMicros", "LatencyMedianMicros", "Latency99thMicros")) {
      System.out.println(name + " " + (long) Math.ceil((Double) Gauges.attribute(name)));
    }
    second.nothing();
    Enclave.of(Ledger.class).stop();
    System.out.println(
        "beans "
            + ManagementFactory.getPlatformMBeanServer()
                .queryNames(Gauges.beanName(), null)
                .size());
  }

  private static Optional<ProcessHandle> enclaveProcess() {
    return ProcessHandle.current().children().findAny();
  }
}
