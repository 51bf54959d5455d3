package com.example.faults;

/** The test has the host's runtime call this before each of its own calls. */
public final class Faults {
  private static Thread victim;
  private static Error error;
  private static int stepsLeft;
  private static boolean lasting;

  private Faults() {}

  /** A lasting fault fails all later steps too, as an exhausted stack may. */
  @SuppressWarnings("StaticAssignmentOfThrowable") // Making one at each step would be slow.
  static void arm(int step, Error thrown, boolean lasts) {
    stepsLeft = step;
    error = thrown;
    lasting = lasts;
    victim = Thread.currentThread();
  }

  /** Returns whether the step was reached. */
  static boolean disarm() {
    victim = null;
    return stepsLeft < 0;
  }

  public static void step() {
    if (Thread.currentThread() == victim && --stepsLeft < 0 && (lasting || stepsLeft == -1)) {
      throw error;
    }
  }
}
