package com.example.stamina;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;

/** The entry class, with a method for each way in which values cross. */
public final class Ledger {
  private final long owner;

  public record Item(String name, List<Integer> amounts) {}

  public Ledger(long owner) {
    this.owner = owner;
  }

  public void nothing() {}

  public long owner() {
    return owner;
  }

  public Ledger open(long next) {
    return new Ledger(owner + next);
  }

  public Item total(Map<String, Item> items) {
    int sum = items.values().stream().flatMap(item -> item.amounts.stream()).mapToInt(i -> i).sum();
    return new Item("total", List.of(sum));
  }

  public byte[] fill(byte[] bytes, byte value) {
    Arrays.fill(bytes, value);
    return bytes.clone();
  }

  public void count(int times, IntConsumer listener) {
    for (int i = 1; i <= times; i++) {
      listener.accept(i);
    }
  }

  public void fail(int code) throws IOException {
    throw new IOException("code " + code);
  }

  public byte[] tooMuch() {
    return new byte[2 << 20];
  }

  public static String throughAFile(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile("ledger", null), text);
    return Files.readString(file);
  }

  public static long usedHeap(boolean collect) {
    if (collect) {
      System.gc();
    }
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
