package com.example.vault;

import java.io.IOException;

/** Stores its arguments as records. Without any, it prints those that are stored. */
public final class Main {
  private Main() {}

  public static void main(String[] records) throws IOException {
    Vault vault = new Vault();
    for (String record : records) {
      vault.store(record);
      System.out.println("stored " + record);
    }
    if (records.length == 0) {
      vault.records().forEach(record -> System.out.println("read " + record));
    }
  }
}
