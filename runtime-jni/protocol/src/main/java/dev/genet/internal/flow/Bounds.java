package dev.genet.internal.flow;

import dev.genet.InputRejectedException;

/** Holds what the other side says of its stream to the contracts of {@code java.io}. */
final class Bounds {
  private Bounds() {}

  static void requireRange(int arrayLength, int offset, int length) {
    if (offset < 0 || length < 0 || length > arrayLength - offset) {
      throw new IndexOutOfBoundsException(
          "Range ["
              + offset
              + ", "
              + offset
              + " + "
              + length
              + ") out of bounds for length "
              + arrayLength);
    }
  }

  /** The size of the buffer for a read that the other side asks for. */
  static int asked(int untrusted, int chunk) {
    return Math.max(0, Math.min(untrusted, chunk));
  }

  /** The message has neither number, since the enclave's may be a secret. */
  static int count(int untrusted, int asked) {
    if (untrusted > asked) {
      throw broken("gave more than it was asked for");
    }
    return untrusted;
  }

  static int unit(int untrusted, int largest) {
    if (untrusted < -1 || untrusted > largest) {
      throw broken("gave a value that is no byte or character");
    }
    return untrusted;
  }

  /** Some streams skip backwards. */
  static long skipped(long untrusted, long asked) {
    if (untrusted > Math.max(0, asked) || untrusted < Math.min(0, asked)) {
      throw broken("skipped more than it was asked to");
    }
    return untrusted;
  }

  private static InputRejectedException broken(String how) {
    return new InputRejectedException(
        "The other side's stream "
            + how
            + ". Make its class keep the contract of java.io. [GEN681]");
  }
}
