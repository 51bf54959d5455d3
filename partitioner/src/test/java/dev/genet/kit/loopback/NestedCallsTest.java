package dev.genet.kit.loopback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host thread and its partner act as one thread, however their calls nest. */
class NestedCallsTest {
  @TempDir static Path scratch;
  static Loopback program;

  @BeforeAll
  static void partition() throws IOException {
    program =
        new Loopback(
            scratch,
            Project.of(
                """
                import java.util.concurrent.*;
                import java.util.concurrent.atomic.*;
                public class Main {
                  static final Desk desk = new Desk();
                  static final ThreadLocal<String> OWN = new ThreadLocal<>();

                  public static void main(String[] a) throws Exception {
                    switch (a[0]) {
                      case "deep" -> { OWN.set("host"); desk.note("enclave"); descend(40); }
                      case "crowd" -> crowd();
                      case "ownThreads" -> ownThreads();
                      case "interrupts" -> desk.locked(() -> desk.locked(Main::interrupts));
                      default -> new Thread(null, Main::overflow, "small", 300 << 10).start();
                    }
                  }

                  static void descend(int levels) {
                    if (levels == 0) System.out.println(OWN.get() + " " + desk.note(null));
                    else desk.locked(() -> descend(levels - 1));
                  }

                  static void crowd() throws Exception {
                    CountDownLatch inside = new CountDownLatch(200);
                    AtomicInteger kept = new AtomicInteger();
                    Thread[] threads = new Thread[200];
                    for (int i = 0; i < threads.length; i++) {
                      String name = "user" + i;
                      threads[i] = new Thread(() -> {
                        desk.note(name);
                        desk.open(() -> {
                          inside.countDown();
                          await(inside);
                          if (name.equals(desk.note(null))) kept.incrementAndGet();
                        });
                      });
                      threads[i].start();
                    }
                    for (Thread thread : threads) thread.join();
                    System.out.println(kept);
                  }

                  static void ownThreads() {
                    CountDownLatch returned = new CountDownLatch(1), heard = new CountDownLatch(2);
                    desk.later(() -> {
                      await(returned);
                      System.out.println(OWN.get() + " " + desk.note("again"));
                      OWN.set("kept");
                      heard.countDown();
                    });
                    returned.countDown();
                    await(heard);
                  }

                  static void interrupts() {
                    Thread caller = Thread.currentThread();
                    System.out.println(desk.swapStatus(true, () -> System.out.println(Thread.interrupted())));
                    System.out.println(desk.swapStatus(false, caller::interrupt) + " " + caller.isInterrupted());
                    System.out.println(desk.sleep(caller::interrupt));
                    Thread other = new Thread(() -> { desk.awaitSleeper(); caller.interrupt(); });
                    other.start();
                    System.out.println(desk.sleep(() -> {}) + " " + caller.isInterrupted());
                    desk.interruptedInHost(() -> System.out.println(await(new CountDownLatch(1))));
                    System.out.println(caller.isInterrupted());
                  }

                  static void overflow() {
                    desk.note("kept");
                    for (int round = 0; round < 3; round++) {
                      try {
                        descend(Integer.MAX_VALUE);
                      } catch (StackOverflowError tooDeep) {
                        System.out.println(desk.note("kept"));
                      }
                    }
                  }

                  static String await(CountDownLatch latch) {
                    try { latch.await(); return "open"; } catch (InterruptedException e) { return "interrupted"; }
                  }
                }
                """,
                "interface Task { void run(); }",
                """
                import java.util.concurrent.*;
                class Desk {
                  static final ThreadLocal<String> NOTE = new ThreadLocal<>();
                  volatile Thread sleeper;

                  String note(String next) { String last = NOTE.get(); NOTE.set(next); return last; }
                  void open(Task task) { task.run(); }
                  synchronized void locked(Task task) { task.run(); }

                  void later(Task task) {
                    new Thread(() -> { NOTE.set("own"); task.run(); task.run(); }).start();
                  }

                  boolean swapStatus(boolean set, Task task) {
                    if (set) Thread.currentThread().interrupt();
                    task.run();
                    return Thread.interrupted();
                  }

                  String sleep(Task first) {
                    first.run();
                    sleeper = Thread.currentThread();
                    try { Thread.sleep(600_000); return "slept"; }
                    catch (InterruptedException e) { return "woken"; }
                    finally { sleeper = null; }
                  }

                  void awaitSleeper() { while (sleeper == null) Thread.yield(); }

                  void interruptedInHost(Task task) {
                    Thread caller = Thread.currentThread();
                    new Thread(() -> {
                      while (caller.getState() != Thread.State.WAITING) Thread.yield();
                      caller.interrupt();
                    }).start();
                    task.run();
                  }
                }
                """),
            "Desk",
            "<Callback>Task</Callback>");
  }

  @Test
  void callsBackInShareTheThreadAndItsLocks() throws IOException {
    assertThat(program.same("deep")).isEqualTo("host enclave\n");
  }

  @Test
  void twoHundredThreadsWaitInCallbacksAndKeepTheirThreadLocals() throws IOException {
    assertThat(program.same("crowd")).isEqualTo("200\n");
  }

  @Test
  void enclavesOwnThreadKeepsOnePartnerAfterTheCallHasEnded() throws IOException {
    assertThat(program.same("ownThreads")).isEqualTo("null own\nkept again\n");
  }

  @Test
  void interruptsCrossBothWaysInNestedCalls() throws IOException {
    assertThat(program.same("interrupts").lines())
        .containsExactly(
            "true", "false", "true false", "woken", "woken false", "interrupted", "false");
  }

  @Test
  void endlessNestingOverflowsAndLeavesTheLaneUsable() throws IOException {
    assertThat(program.same("overflow")).isEqualTo("kept\n".repeat(3));
  }
}
