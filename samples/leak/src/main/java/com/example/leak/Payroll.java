package com.example.leak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.ShieldKey;

/** The entry class. The host may learn the sum of the salaries, but no single one. */
public final class Payroll {
  private final ShieldKey key = ShieldKey.named("payroll");
  private long total;

  /** Takes {@code name;salary}, encrypted. */
  public void add(byte[] sealed) {
    String record = new String(key.decrypt(sealed, new byte[0]), UTF_8);
    try {
      total += Long.parseLong(record.substring(record.indexOf(';') + 1));
    } catch (NumberFormatException e) {
      // The bug: a helpful message.
      throw new IllegalArgumentException("Bad salary in record: " + record);
    }
  }

  public long total() {
    return total;
  }
}
