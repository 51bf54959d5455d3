package com.example.benchmark;

import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Times an empty call into two enclaves in turn. Each round has a fresh pair, since no two JVMs
 * compile alike. Arguments: the rounds, the classes, and each enclave's host.jar.
 */
public final class JailCost {
  private static final int WARM_UP_TURNS = 30;
  private static final int TURNS = 51;
  private static final int CALLS_PER_TURN = 20_000;

  private JailCost() {}

  public static void main(String[] arguments) throws Exception {
    double[] rounds = new double[Integer.parseInt(arguments[0])];
    for (int round = 0; round < rounds.length; round++) {
      try (URLClassLoader jailed = loaderOf(arguments[2], arguments[1]);
          URLClassLoader free = loaderOf(arguments[3], arguments[1])) {
        rounds[round] = medianRatio(timerIn(jailed), timerIn(free));
      }
    }
    Arrays.sort(rounds);
    System.out.printf(
        "A call in the jail takes %.3f times as long (%.3f to %.3f).%n",
        rounds[rounds.length / 2], rounds[0], rounds[rounds.length - 1]);
  }

  /** One turn, in the class loader of one enclave. */
  public static double microsPerEmptyCall() {
    Callee callee = new Callee();
    long start = System.nanoTime();
    for (int i = 0; i < CALLS_PER_TURN; i++) {
      callee.empty();
    }
    return (System.nanoTime() - start) / 1000.0 / CALLS_PER_TURN;
  }

  private static double medianRatio(Method jailed, Method free) throws Exception {
    double[] ratios = new double[TURNS];
    for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
      ratios[Math.max(turn, 0)] = (Double) jailed.invoke(null) / (Double) free.invoke(null);
    }
    Arrays.sort(ratios);
    return ratios[TURNS / 2];
  }

  private static URLClassLoader loaderOf(String hostJar, String classes) throws Exception {
    URL[] urls = {Path.of(hostJar).toUri().toURL(), Path.of(classes).toUri().toURL()};
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  private static Method timerIn(ClassLoader loader) throws Exception {
    return loader.loadClass(JailCost.class.getName()).getMethod("microsPerEmptyCall");
  }
}
