package com.example.misses;

import dev.genet.Enclave;
import dev.genet.EnclaveException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;

/** Makes the {@link Bank} miss in the way that is named, and then calls it again. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    String name = arguments[1];
    List<String> seen = new ArrayList<>();
    show(
        "first",
        () ->
            switch (arguments[0]) {
              case "swallowing" -> Bank.debitSwallowing(name, seen);
              case "quoting" -> Bank.quoting(name, arguments[2]);
              case "initializer" -> Bank.inInitializer(name);
              case "thread" -> Bank.onThread(name);
              case "argument" -> Bank.placing(new Bank.Order(name));
              case "codec" -> Bank.naming(Charset.forName(name));
              case "concurrent" -> duringAnother(name);
              case "join" -> Bank.joiningThread(name);
              case "callback" -> {
                Bank.telling(name, seen::add);
                yield "returned";
              }
              case "pool" -> {
                Bank.awaitingPool(name);
                yield "returned";
              }
              default -> Bank.debit(arguments[0], name);
            });
    System.out.println("seen: " + seen);
    System.out.println("interrupted: " + Thread.interrupted());
    show("later", Bank::cached);
    if (arguments[0].equals("swallowing")) {
      Enclave.of(Bank.class).stop();
      show("fresh", Bank::cached);
    }
  }

  private static String duringAnother(String name) throws InterruptedException {
    CountDownLatch running = new CountDownLatch(1);
    Thread other =
        new Thread(() -> show("other", () -> Bank.awaitingOther(word -> running.countDown())));
    other.start();
    running.await();
    // A miss while its callback is still returning would end the other call early.
    while (!Bank.isAwaiting()) {
      Thread.onSpinWait();
    }
    try {
      return Bank.onThread(name);
    } finally {
      other.join();
    }
  }

  private static void show(String label, Callable<String> call) {
    try {
      System.out.println(label + ": " + call.call());
    } catch (EnclaveException e) {
      System.out.println(label + ": " + e.getMessage().replace('\n', ' '));
      e.printStackTrace();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
