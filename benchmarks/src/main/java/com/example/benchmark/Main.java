package com.example.benchmark;

import java.io.IOException;
import java.security.GeneralSecurityException;

/** Prints a line after the first reply. Then, for each line of input, it makes every call. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws GeneralSecurityException, IOException {
    Callee callee = new Callee();
    System.out.println("replied");
    while (System.in.read() >= 0) {
      callee.empty();
      callee.repeat(() -> {}, 1);
      callee.lines(Order.of(3));
      callee.swap(new byte[1024]);
      callee.makeKeys();
      callee.sign(callee.encrypt(new byte[1024]));
      callee.transform(new double[512]);
      System.out.println("replied");
    }
  }
}
