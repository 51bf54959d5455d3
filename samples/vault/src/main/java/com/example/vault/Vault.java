package com.example.vault;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The entry class. It uses ordinary files, and the mount encrypts them. */
public final class Vault {
  private final Path log = Path.of("records", "log");

  public void store(String record) throws IOException {
    Files.writeString(log, record + "\n", CREATE, APPEND, SYNC);
  }

  /** A real vault would not hand its records to the host. */
  public List<String> records() throws IOException {
    return Files.exists(log) ? Files.readAllLines(log) : List.of();
  }
}
