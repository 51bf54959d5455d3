package com.example.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.Enclave;
import dev.genet.EnclaveException;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;

/** Drives {@link Worker}, whose enclave has four threads. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments[0]) {
      case "queue" -> queue();
      case "blocking" -> blocking();
      case "interrupts" -> interrupts();
      case "threadState" -> threadState();
      case "output" -> output();
      case "outlivesMain" -> new Worker(0).startLateThread(null);
      case "droppedHandles" ->
          System.out.println(
              IntStream.range(0, 1000).mapToLong(i -> new Worker(1).increment()).sum());
      case "settings" -> System.out.println(Worker.settings());
      case "allBlocked" -> allBlocked();
      case "death" -> death(arguments[1]);
      case "api" -> api();
      case "pairing" -> Pairing.run(arguments[1]);
      default -> {
        System.out.println(Worker.pid());
        Thread.sleep(Long.MAX_VALUE);
      }
    }
  }

  private static void queue() throws Exception {
    Worker worker = new Worker(0);
    List<Future<Object>> callers = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      callers.add(inThread(() -> IntStream.range(0, 200).map(call -> worker.increment()).sum()));
    }
    for (Future<Object> caller : callers) {
      caller.get();
    }
    System.out.println(worker.increment());
  }

  private static void blocking() throws Exception {
    Worker worker = new Worker(0);
    Future<Object> blocked = blockIn(worker);
    System.out.println(worker.increment());
    worker.release();
    System.out.println(blocked.get());
  }

  private static void interrupts() throws Exception {
    Worker worker = new Worker(0);
    Thread caller = Thread.currentThread();
    Future<Object> interrupter =
        inThread(
            () -> {
              awaitWaiter(worker);
              caller.interrupt();
              return "sent";
            });
    try {
      worker.acquire();
    } catch (InterruptedException e) {
      System.out.println(e + " " + Thread.interrupted() + " " + interrupter.get());
    }
    caller.interrupt();
    System.out.println(worker.increment() + " " + caller.isInterrupted());
    System.out.println(worker.swapInterrupt(false) + " " + caller.isInterrupted());
    System.out.println(worker.swapInterrupt(true) + " " + Thread.interrupted());
  }

  private static void threadState() throws Exception {
    Worker worker = new Worker(0);
    for (int i = 0; i < 10; i++) {
      Thread visitor =
          new Thread(() -> System.out.println(worker.remember("visitor")), "visitor " + i);
      visitor.start();
      visitor.join();
    }
    worker.lock();
    System.out.println(worker.remember("main"));
    for (int i = 0; i < 10; i++) {
      Thread visitor = new Thread(worker::increment);
      visitor.start();
      visitor.join();
    }
    System.out.println(worker.remember(null));
    worker.unlock();
  }

  private static void output() throws InterruptedException {
    Worker worker = new Worker(0);
    System.out.print("host ");
    worker.talk();
    System.out.printf("%s%n", worker);
    PrintStream original = System.out;
    ByteArrayOutputStream captured = new ByteArrayOutputStream();
    System.setOut(new PrintStream(captured, true, UTF_8));
    worker.talk();
    original.println("captured: " + captured.toString(UTF_8));
  }

  private static void allBlocked() throws Exception {
    Worker worker = new Worker(0);
    CompletableFuture<Exception> failure = new CompletableFuture<>();
    for (int i = 0; i < 5; i++) {
      Future<Object> unused =
          inThread(
              () -> {
                try {
                  worker.acquire();
                } catch (EnclaveException e) {
                  failure.complete(e);
                }
                return null;
              });
    }
    System.out.println(failure.get());
  }

  private static void death(String how) throws Exception {
    Worker old = new Worker(0);
    Future<Object> waiting = blockIn(old);
    attempt(
        () -> {
          switch (how) {
            case "exit" -> Worker.exit();
            case "memory" -> Worker.hoard();
            case "kill" -> ProcessHandle.of(Worker.pid()).orElseThrow().destroyForcibly();
            default -> Enclave.of(Worker.class).stop();
          }
          return null;
        });
    System.out.println("waiting call: " + attempt(waiting::get));
    System.out.println("alive: " + Enclave.of(Worker.class).isAlive());
    Worker fresh = new Worker(0);
    System.out.println("fresh: " + fresh.increment());
    System.out.println("old handle: " + attempt(old::increment));
    System.out.println(
        "old argument: " + attempt(Executors.callable(() -> fresh.startLateThread(old))));
  }

  private static void api() {
    System.out.print(
        Enclave.isPartitioned(Worker.class) + " " + Enclave.of(Worker.class).isAlive());
    Enclave.of(Worker.class).start();
    System.gc();
    Enclave enclave = Enclave.of(Worker.class);
    enclave.start();
    System.out.print(" " + enclave.isAlive() + " " + ProcessHandle.current().children().count());
    enclave.stop();
    System.out.println(" " + enclave.isAlive() + " " + ProcessHandle.current().children().count());
  }

  private static Object attempt(Callable<Object> call) {
    try {
      return call.call();
    } catch (Exception e) {
      return e;
    }
  }

  private static Future<Object> blockIn(Worker worker) throws InterruptedException {
    Future<Object> blocked =
        inThread(
            () -> {
              worker.acquire();
              return "released";
            });
    awaitWaiter(worker);
    return blocked;
  }

  private static void awaitWaiter(Worker worker) throws InterruptedException {
    while (worker.waiting() == 0) {
      Thread.sleep(10);
    }
  }

  private static Future<Object> inThread(Callable<Object> work) {
    FutureTask<Object> task = new FutureTask<>(work);
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
