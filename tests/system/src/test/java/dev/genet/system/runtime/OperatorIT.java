package dev.genet.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Slow;
import dev.genet.kit.harness.App;
import dev.genet.kit.harness.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an operator can see of a running enclave, and do to its process. */
class OperatorIT {
  private static App app;

  @BeforeAll
  static void partition(@TempDir Path folder) throws IOException {
    app =
        App.compile(
                folder,
                """
                import dev.genet.*;
                import java.util.concurrent.*;
                import java.util.function.BooleanSupplier;
                import javax.management.*;
                public class Main {
                  static final Enclave ENCLAVE = Enclave.of(Vault.class);
                  public static void main(String[] arguments) throws Exception {
                    Vault vault = new Vault();
                    FutureTask<String> call = new FutureTask<>(() -> {
                      try {
                        return vault.await();
                      } catch (EnclaveException e) {
                        return Thread.currentThread().isInterrupted() + " " + e.getMessage();
                      }
                    });
                    Thread caller = new Thread(call, "web-7");
                    caller.setDaemon(true);
                    caller.start();
                    until(vault::isAwaited);
                    switch (arguments[0]) {
                      case "dump" -> {
                        MBeanServer beans = java.lang.management.ManagementFactory.getPlatformMBeanServer();
                        ObjectName name = new ObjectName("dev.genet:type=Enclave,name=Vault");
                        until(() -> beans.isRegistered(name));
                        System.out.println(beans.invoke(name, "threadDump", null, null));
                      }
                      case "quit" -> {
                        signal("QUIT", true);
                        Thread.sleep(300);
                        System.out.println(ENCLAVE.isAlive() + " " + vault.isAwaited());
                      }
                      case "stop" -> {
                        signal("STOP", false);
                        until(() -> !ENCLAVE.isAlive());
                        caller.interrupt();
                        System.out.println(call.get());
                        signal("CONT", false);
                        until(ENCLAVE::isAlive);
                        until(() -> !vault.isAwaited());
                        System.out.println("goes on");
                      }
                      default -> {
                        new Thread(() -> { try { Vault.stall(); } catch (EnclaveException stopped) {} }).start();
                        until(() -> !ENCLAVE.isAlive());
                        caller.interrupt();
                        System.out.println(call.get());
                        ENCLAVE.stop();
                        System.out.println("fresh " + new Vault().isAwaited());
                      }
                    }
                  }
                  static void until(BooleanSupplier condition) throws InterruptedException {
                    while (!condition.getAsBoolean()) Thread.sleep(10);
                  }
                  static void signal(String name, boolean helpersToo) throws Exception {
                    ProcessHandle self = ProcessHandle.current();
                    for (ProcessHandle each : (helpersToo ? self.descendants() : self.children()).toList()) {
                      new ProcessBuilder("sh", "-c", "kill -" + name + " " + each.pid()).start().waitFor();
                    }
                  }
                }
                class Vault {
                  private final Semaphore never = new Semaphore(0);
                  Vault() throws java.io.IOException {
                    java.io.File.createTempFile("helper", null);
                    Thread own = new Thread(() -> new Semaphore(0).acquireUninterruptibly(), "card 4111");
                    own.setDaemon(true);
                    own.start();
                  }
                  String await() throws InterruptedException {
                    Thread.currentThread().setName("card 4222");
                    never.acquire();
                    return "released";
                  }
                  boolean isAwaited() { return never.hasQueuedThreads(); }
                  /** Leaves the process running, and its runtime without the thread that answers. */
                  static void stall() {
                    for (Thread thread : Thread.getAllStackTraces().keySet()) {
                      // The partner of the host's main thread has that name too.
                      if (thread.getName().equals("main") && thread.getClass() == Thread.class) {
                        Object lane = java.util.concurrent.locks.LockSupport.getBlocker(thread);
                        while (lane == null) lane = java.util.concurrent.locks.LockSupport.getBlocker(thread);
                        synchronized (lane) { new Semaphore(0).acquireUninterruptibly(); }
                      }
                    }
                  }
                }
                """)
            .partition("Vault", App.UNTRACKED);
  }

  @Test
  void aThreadDumpHasFramesAndTheHostsNamesButNoneOfTheEnclaves() {
    assertThat(app.partitioned("dump").succeeded())
        .containsPattern(
            "(?s)\"partner of web-7\" #\\d+ daemon\n   java.lang.Thread.State: WAITING \\(parking, for a java.util.concurrent.Semaphore[^\"]*at Vault.await\\(")
        .contains("\"java.lang.Thread\" #", "Vault.lambda$new$")
        .doesNotContain("card");
  }

  @Test
  void sigquitKillsAndPrintsNothing() {
    Outcome outcome = app.partitioned("quit");
    assertThat(outcome.succeeded() + outcome.err()).isEqualTo("true true\n");
  }

  @Test
  void aStoppedEnclaveIsNotAliveAndItsCallerCanBeInterrupted() {
    assertThat(app.partitioned("stop").succeeded())
        .matches("true The caller was interrupted .*GEN678]\ngoes on\n");
  }

  @Slow
  @Test
  void soIsOneThatOnlyStopsAnswering() {
    assertThat(app.partitioned("freeze").succeeded())
        .matches("true The caller was interrupted .*GEN678]\nfresh false\n");
  }
}
