package com.example.web;

/** An entry class that is no servlet, in the servlets' enclave. */
public final class Ledger {
  private static String last = "empty";

  private Ledger() {}

  static void note(String entry) {
    last = entry;
  }

  public static String last() {
    return last;
  }
}
