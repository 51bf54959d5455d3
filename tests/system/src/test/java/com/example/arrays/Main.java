package com.example.arrays;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Passes arrays whose lengths lie around the ends of a message's pages. */
public final class Main {
  private Main() {}

  static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }

  public static void main(String[] arguments) {
    Shelf shelf = new Shelf();
    for (int pages : new int[] {2, 3, 37}) {
      for (int length = (pages << 15) - 40; length < (pages << 15) + 3; length++) {
        byte[] bytes = noise(length);
        byte[][] made = shelf.make(length);
        shelf.flip(bytes, length / 2);
        System.out.println(
            List.of(
                shelf.digest(bytes, bytes),
                shelf.digest(noise(length - 7), bytes),
                Arrays.deepHashCode(made),
                made[0] == made[2],
                Arrays.hashCode(shelf.swap(noise(length))),
                shelf.fetch(() -> made[1])));
        int middle = length / 2;
        shelf.show(bytes, () -> bytes[middle]++, seen -> seen[middle + 1]++);
        System.out.println(Arrays.hashCode(bytes));
      }
    }
  }
}
