package com.example.heap;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * The paper's workload for collectors: binary trees of 31 nodes and 5 KB. Arguments: the live
 * megabytes, the megabytes to allocate after those, one of how many trees is kept, and which tree
 * that one replaces: the {@code oldest}, a {@code uniform} choice, or a {@code skewed} one.
 */
public final class Forest {
  private static final int TREES_IN_A_MEGABYTE = (1 << 20) / (31 * 160);

  /** So that no compiler leaves the short-lived trees out. */
  static volatile @Nullable Node latest;

  /** With its array, 160 bytes. */
  record Node(@Nullable Node left, @Nullable Node right, Object payload) {}

  private Forest() {}

  public static void main(String[] arguments) {
    Node[] kept = new Node[(int) (Double.parseDouble(arguments[0]) * TREES_IN_A_MEGABYTE)];
    long trees = Long.parseLong(arguments[1]) * TREES_IN_A_MEGABYTE;
    int oneIn = Integer.parseInt(arguments[2]);
    SplittableRandom random = new SplittableRandom(1);
    for (int i = 0; i < kept.length; i++) {
      kept[i] = tree(5);
    }
    for (long i = 0; i < trees; i++) {
      Node tree = tree(5);
      latest = tree;
      if (i % oneIn == 0) {
        int slot =
            switch (arguments[3]) {
              case "oldest" -> (int) (i / oneIn % kept.length);
              case "uniform" -> random.nextInt(kept.length);
              // Each order of magnitude of lifetimes is as frequent as any other.
              case "skewed" -> (int) Math.pow(kept.length, random.nextDouble());
              default -> throw new IllegalArgumentException(arguments[3]);
            };
        kept[slot] = tree;
      }
    }
  }

  private static Node tree(int depth) {
    return depth == 1
        ? new Node(null, null, new byte[120])
        : new Node(tree(depth - 1), tree(depth - 1), new byte[120]);
  }
}
