package dev.genet.internal.enclave;

import java.util.ArrayList;
import java.util.List;

/**
 * Ends the calls that wait after a miss. They can only fail, and what they wait for may never come:
 * the miss has stopped a thread, and no further call runs.
 */
final class StrandedCalls extends Thread {
  private static final int ROUND_MILLIS = 1000;

  /** A call that ends by itself finishes its effects. */
  private static final int PATIENT_ROUNDS = 3;

  /** For a wait that ignores interrupts, after which the enclave ends. */
  private static final int MOST_ROUNDS = 10;

  private static volatile boolean anyInterrupted;

  private StrandedCalls() {
    super("genet-stranded");
    setDaemon(true);
  }

  static void watch() {
    new StrandedCalls().start();
  }

  /** Such an interrupt is not the caller's, so it must not cross. */
  static boolean anyInterrupted() {
    return anyInterrupted;
  }

  @Override
  public void run() {
    for (int rounds = 0; rounds < MOST_ROUNDS; ) {
      try {
        Thread.sleep(ROUND_MILLIS);
        List<LaneThread> waiting = waitingCalls();
        rounds = waiting.isEmpty() ? 0 : rounds + 1;
        if (rounds > PATIENT_ROUNDS) {
          anyInterrupted = true;
          waiting.forEach(Thread::interrupt);
        }
      } catch (InterruptedException | VirtualMachineError notMeantForThis) {
        // The next round looks again.
      }
    }
    OwnProcess.die(
        Misses.explainAll() + " A call kept waiting after that, and did not run to its end.");
  }

  private static List<LaneThread> waitingCalls() {
    List<LaneThread> waiting = laneThreads();
    waiting.removeIf(thread -> !thread.waitsInACall());
    return waiting;
  }

  static List<LaneThread> laneThreads() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread[] all = new Thread[2 * root.activeCount()];
    List<LaneThread> found = new ArrayList<>();
    for (int i = root.enumerate(all) - 1; i >= 0; i--) {
      if (all[i] instanceof LaneThread) {
        found.add((LaneThread) all[i]);
      }
    }
    return found;
  }
}
