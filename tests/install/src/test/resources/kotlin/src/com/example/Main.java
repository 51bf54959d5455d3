package com.example;

import dev.genet.Enclave;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Main {
  static class Vault {
    String notes() throws IOException {
      return Files.readString(Path.of("notes.txt")).strip();
    }
  }

  public static void main(String[] arguments) throws IOException {
    System.out.println(new Vault().notes() + " " + Enclave.isPartitioned(Vault.class));
  }
}
