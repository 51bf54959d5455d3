package com.example.misses;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** The entry class. It looks things up by names from the host, and books its effects in a file. */
@SuppressWarnings({"unused", "FutureReturnValueIgnored"})
final class Bank {
  private static final CountDownLatch MISSED = new CountDownLatch(1);
  private static volatile String cached = "nothing";
  private static volatile boolean isAwaiting;
  private static String wanted = "";

  private Bank() {}

  static final class Account {
    static int spare;
    int used;
  }

  static final class Plugin {}

  private static final class Initialized {
    static final String FOUND = swallowing("class", wanted);
  }

  /** Misses while it is being rebuilt. */
  record Order(String plugin) {
    Order {
      try {
        plugin = Class.forName(plugin).getName();
      } catch (Throwable anything) {
        plugin = "fell back";
      }
    }
  }

  static String cached() throws IOException {
    book("read");
    return cached;
  }

  static String debit(String kind, String name) throws Exception {
    book("before");
    try {
      cached = lookUp(kind, name);
    } catch (Exception | LinkageError fallingBack) {
      cached = "fell back";
    }
    book("after");
    return cached;
  }

  static String debitSwallowing(String name, List<String> changed) throws IOException {
    cached = swallowing("class", name);
    changed.add(cached);
    book("after");
    return cached;
  }

  static String quoting(String name, String secret) throws Exception {
    for (String kind : List.of("class", "resource", "digest", "charset", "method")) {
      cached = swallowing(kind, secret);
    }
    throw new IllegalStateException(swallowing("class", name) + secret);
  }

  static String inInitializer(String name) {
    wanted = name;
    return Initialized.FOUND;
  }

  static String onThread(String name) throws InterruptedException {
    Thread thread = new Thread(() -> cached = swallowing("class", name));
    thread.start();
    thread.join();
    return cached;
  }

  static void telling(String name, Consumer<String> listener) {
    listener.accept("before");
    listener.accept(swallowing("class", name));
  }

  static String placing(Order order) throws IOException {
    book("placed");
    return cached;
  }

  static String naming(Charset charset) {
    return charset.name();
  }

  static boolean isAwaiting() {
    return isAwaiting;
  }

  /** Tells that it runs, and returns what another call has cached since. */
  static String awaitingOther(Consumer<String> listener) {
    listener.accept("running");
    isAwaiting = true;
    while (cached.equals("nothing")) {
      Thread.onSpinWait();
    }
    return cached;
  }

  /** The pool's thread is no daemon, and only a later call could end it. */
  static void awaitingPool(String name) throws InterruptedException {
    Executors.newSingleThreadExecutor()
        .submit(
            () -> {
              cached = lookUp("class", name);
              MISSED.countDown();
              return cached;
            });
    MISSED.await();
  }

  static String joiningThread(String name) {
    CompletableFuture<String> found = new CompletableFuture<>();
    new Thread(
            () -> {
              try {
                found.complete(lookUp("class", name));
              } catch (Exception e) {
                found.completeExceptionally(e);
              }
            })
        .start();
    return found.join();
  }

  private static String swallowing(String kind, String name) {
    try {
      return lookUp(kind, name);
    } catch (Throwable anything) {
      return "fell back";
    }
  }

  private static String lookUp(String kind, String name) throws Exception {
    Account account = new Account();
    // The build cannot follow a name through this.
    Class<?> disguised =
        Class.forName(new StringBuilder(Account.class.getName()).reverse().reverse().toString());
    return account.used
        + switch (kind) {
          case "class" -> Class.forName(name).getName();
          case "fields" -> String.valueOf(disguised.getDeclaredFields().length);
          case "field" -> disguised.getDeclaredField(name).getName();
          case "method" -> disguised.getDeclaredMethod(name).getName();
          case "resource" -> String.valueOf(Bank.class.getResource(name));
          case "service" -> String.valueOf(ServiceLoader.load(Class.forName(name)).findFirst());
          case "digest" -> MessageDigest.getInstance(name).getAlgorithm();
          case "charset" -> Charset.forName(name).name();
          default -> String.format(Locale.forLanguageTag(name), "%,.1f", 1234.5);
        };
  }

  private static void book(String entry) throws IOException {
    try (FileOutputStream ledger = new FileOutputStream("books/ledger", true)) {
      ledger.write((entry + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }
}
