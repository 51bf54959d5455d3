package com.example.arrays;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The entry class. Its arrays are large enough to cross without a copy in between. */
public final class Shelf {
  private byte[] kept = {};

  public int digest(byte[] first, byte[] second) {
    return 31 * Arrays.hashCode(first) + Arrays.hashCode(second) + (first == second ? 1 : 0);
  }

  public byte[][] make(int length) {
    byte[] made = Main.noise(length);
    return new byte[][] {made, Main.noise(length + 1), made};
  }

  public byte[] swap(byte[] bytes) {
    byte[] earlier = kept;
    kept = bytes;
    return earlier;
  }

  public void flip(byte[] bytes, int index) {
    bytes[index] ^= 1;
  }

  /** Only reads it, while the host changes it. */
  public int show(byte[] bytes, Runnable before, Consumer<byte[]> viewer) {
    before.run();
    viewer.accept(bytes);
    return bytes.length;
  }

  public int fetch(Supplier<byte[]> source) {
    return Arrays.hashCode(source.get());
  }
}
