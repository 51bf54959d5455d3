package com.example.tracked;

import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;

/** Prints the nanoseconds of each workload: the median of some turns, after a warm-up. */
public final class Main {
  private static final long WARM_UP_NANOS = 3_000_000_000L;
  private static final long TURN_NANOS = 200_000_000;
  private static final int TURNS = 7;

  private Main() {}

  public static void main(String[] arguments) throws GeneralSecurityException {
    Workloads workloads = new Workloads();
    for (String workload : List.of("rsa", "regex", "fft")) {
      workloads.time(workload, WARM_UP_NANOS);
      long[] nanos = new long[TURNS];
      for (int turn = 0; turn < TURNS; turn++) {
        nanos[turn] = workloads.time(workload, TURN_NANOS);
      }
      Arrays.sort(nanos);
      System.out.print(nanos[TURNS / 2] + " ");
    }
  }
}
