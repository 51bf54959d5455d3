package dev.genet.internal.codec;

/**
 * A class whose initializer overflows the stack stays unusable. So before the codecs do something
 * for the first time, they overflow it here if it is nearly full.
 */
final class Headroom {
  /** Some 64 KB once compiled, which is more than linking a table of lambdas takes. */
  private static final int FRAMES = 1000;

  private Headroom() {}

  static void require() {
    long unused = descend(FRAMES, 1, 2, 3, 4, 5, 6);
  }

  /** Each frame must keep its arguments across the call. */
  private static long descend(int frames, long a, long b, long c, long d, long e, long f) {
    return frames == 0
        ? 0
        : (((((descend(frames - 1, b, c, d, e, f, a + 1) ^ a) + b) ^ c) + d) ^ e) + f;
  }
}
