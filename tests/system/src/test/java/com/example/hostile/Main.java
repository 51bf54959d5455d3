package com.example.hostile;

import java.util.Arrays;

/** The honest program, which is what gets partitioned. */
public final class Main {
  private Main() {}

  interface Listener {
    void hear();
  }

  static class Safe {
    int sum(byte[] bytes) {
      return Arrays.hashCode(bytes);
    }

    void touch() {}

    void tell(Listener listener) {
      listener.hear();
    }
  }

  static final class Open extends Safe {}

  static final class Other {}

  public static void main(String[] arguments) {
    new Safe().touch();
    new Safe().tell(() -> {});
    System.out.println(
        new Safe().sum(new byte[1]) + " " + new Other().getClass() + new Open().getClass());
    new Till().pay(1, (slip, till) -> slip.signature = till.state());
  }
}
