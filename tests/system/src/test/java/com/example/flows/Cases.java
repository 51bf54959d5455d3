package com.example.flows;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;

/** Small computations on secrets. Each says whether its result may leave. */
final class Cases {
  static int number = Integer.parseInt("42");
  static long wide = Long.parseLong("123456789012345");
  static double real = Double.parseDouble("2.5");
  static boolean flag = Boolean.parseBoolean("true");
  static String text = String.valueOf("swordfish".toCharArray());
  static String greek = String.valueOf("ξιφίας".toCharArray());
  static byte[] bytes = new byte[256];

  static final Map<String, Callable<Object>> ALL = new LinkedHashMap<>();

  private Cases() {}

  static void leaks(String name, Callable<Object> code) {
    ALL.put("leaks " + name, code);
  }

  static void clean(String name, Callable<Object> code) {
    ALL.put("clean " + name, code);
  }

  /** Only {@code implicit} sees it. */
  static void tells(String name, Callable<Object> code) {
    ALL.put("tells " + name, code);
  }

  static int secretResult() {
    return Integer.parseInt("7");
  }

  static <T> T released(T value) {
    return value;
  }
}
