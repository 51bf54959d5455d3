package com.example.hostile;

import java.util.Arrays;

/** The honest program, which is what gets partitioned. */
public final class Main {
  private Main() {}

  static class Safe {
    int sum(byte[] bytes) {
      return Arrays.hashCode(bytes);
    }

    void touch() {}
  }

  static final class Open extends Safe {}

  static final class Other {}

  public static void main(String[] arguments) {
    new Safe().touch();
    System.out.println(
        new Safe().sum(new byte[1]) + " " + new Other().getClass() + new Open().getClass());
  }
}
