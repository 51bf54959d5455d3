package com.example.leak;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.ShieldKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Plays the data's owner, who encrypts some made-up records, and then the host. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    Path keys = Path.of("keys.txt");
    ShieldKey key =
        Files.exists(keys) ? ShieldKey.read(keys, "payroll") : ShieldKey.generate(keys, "payroll");
    Payroll payroll = new Payroll();
    for (String record : List.of("employee 1;52000", "employee 2;61,500", "employee 3;48000")) {
      try {
        payroll.add(key.encrypt(record.getBytes(UTF_8), new byte[0]));
        System.out.println("  added a record");
      } catch (RuntimeException e) {
        System.out.println("  " + e);
      }
    }
    System.out.println("  total: " + payroll.total());
  }
}
