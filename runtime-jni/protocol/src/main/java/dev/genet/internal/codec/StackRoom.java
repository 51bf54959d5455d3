package dev.genet.internal.codec;

/**
 * A class whose initializer overflows the stack stays unusable, and codecs initialize classes of
 * the JDK that the plain program does not. So before they do something for the first time, they
 * overflow a nearly full stack here, where that costs only the call.
 */
final class StackRoom {
  /** Some 32 KB once compiled, and three times that before. */
  private static final int FRAMES = 500;

  /**
   * With fewer frames the stack is small rather than full, and a later call would fare no better.
   */
  private static final int DEEP = 256;

  private StackRoom() {}

  static void require() {
    try {
      long unused = descend(FRAMES, 1, 2, 3, 4, 5, 6);
    } catch (StackOverflowError scarce) {
      if (new Throwable().getStackTrace().length >= DEEP) {
        throw scarce;
      }
    }
  }

  /** Each frame must keep its arguments across the call. */
  private static long descend(int frames, long a, long b, long c, long d, long e, long f) {
    return frames == 0
        ? 0
        : (((((descend(frames - 1, b, c, d, e, f, a + 1) ^ a) + b) ^ c) + d) ^ e) + f;
  }
}
