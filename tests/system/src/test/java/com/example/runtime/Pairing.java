package com.example.runtime;

import dev.genet.Enclave;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Drives {@link Session}, with more host threads than the enclave's four. */
final class Pairing {
  private static final int LIMIT = 4;

  private final Session session = new Session();
  private final List<ExecutorService> threads = new ArrayList<>();

  static void run(String scenario) throws Exception {
    Pairing pairing = new Pairing();
    try {
      switch (scenario) {
        case "keptState" -> pairing.keptState();
        case "keptForEver" -> pairing.keptForEver();
        case "queuedInterrupt" -> pairing.queuedInterrupt();
        case "endedThreads" -> pairing.endedThreads();
        case "stack" ->
            System.out.println(Session.descend(100_000) + " " + Session.descendElsewhere(100_000));
        default -> hooks(scenario.equals("hooksAtStop"));
      }
    } finally {
      pairing.threads.forEach(ExecutorService::shutdownNow);
    }
  }

  private ExecutorService newThread() {
    threads.add(Executors.newSingleThreadExecutor());
    return threads.get(threads.size() - 1);
  }

  private void holdOneKindEach() throws Exception {
    for (int i = 0; i < LIMIT; i++) {
      int kind = i;
      newThread().submit(() -> session.hold(kind)).get();
    }
  }

  /** Each holder lets go in turn, and then living visitors share the one thread that is free. */
  private void keptState() throws Exception {
    holdOneKindEach();
    for (int i = 0; i < LIMIT; i++) {
      int kind = i;
      Future<String> queued = newThread().submit(() -> session.format(0.5));
      Thread.sleep(50);
      System.out.println(threads.get(kind).submit(() -> session.letGo(kind)).get());
      System.out.println(queued.get());
      System.out.println(newThread().submit(() -> session.format(1.5)).get());
      threads.get(kind).submit(() -> session.hold(kind)).get();
    }
  }

  private void keptForEver() throws Exception {
    holdOneKindEach();
    try {
      System.out.println(newThread().submit(() -> session.format(1)).get());
    } catch (ExecutionException e) {
      System.out.println(e.getCause());
    }
    System.out.println(threads.get(2).submit(() -> session.letGo(2)).get());
  }

  private void queuedInterrupt() throws Exception {
    CountDownLatch blocked = new CountDownLatch(LIMIT);
    for (int i = 0; i < LIMIT; i++) {
      Future<?> unused = newThread().submit(() -> block(news -> blocked.countDown()));
    }
    blocked.await();
    for (int i = 0; i < LIMIT; i++) {
      FutureTask<String> task =
          new FutureTask<>(
              () -> {
                String ending = block(news -> {});
                Thread.currentThread().interrupt();
                return ending + " " + session.format(1) + " " + Thread.interrupted();
              });
      Thread caller = new Thread(task);
      caller.start();
      while (caller.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(5);
      }
      caller.interrupt();
      System.out.println(task.get());
    }
  }

  private String block(Listener began) {
    try {
      session.block(began);
      return "returned";
    } catch (InterruptedException e) {
      return e + " " + Thread.currentThread().isInterrupted();
    }
  }

  private void endedThreads() throws InterruptedException {
    Thread visitor = new Thread(() -> session.hold(2), "visitor");
    visitor.start();
    visitor.join();
    Thread[] partner = new Thread[1];
    Session.tellElsewhere(news -> partner[0] = Thread.currentThread());
    partner[0].join();
    while (Session.threadsNamed("visitor") > 0) {
      Thread.sleep(50);
    }
    // Their lanes serve again.
    Session.tellElsewhere(System.out::println);
    Thread next = new Thread(() -> System.out.println(session.letGo(2)));
    next.start();
    next.join();
  }

  private static void hooks(boolean stops) {
    CountDownLatch heard = new CountDownLatch(1);
    Session.addSlowHook(
        news -> {
          System.out.println(news + " " + Session.descend(1));
          heard.countDown();
        });
    if (stops) {
      Enclave.of(Session.class).stop();
      System.out.println("stopped");
      return;
    }
    Session late = new Session();
    FutureTask<Object> ownHook =
        new FutureTask<>(
            () -> {
              heard.await();
              Thread.sleep(100);
              System.out.println("the host's hook calls " + late.format(1));
              return null;
            });
    Runtime.getRuntime().addShutdownHook(new Thread(ownHook));
  }
}
