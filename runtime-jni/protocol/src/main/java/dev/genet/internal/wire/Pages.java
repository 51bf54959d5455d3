package dev.genet.internal.wire;

/**
 * Keeps a few spare pages for large messages, since fresh ones must be zeroed and are in no cache.
 * With taint on it keeps none: a page would bring its labels along.
 */
public final class Pages {
  static final int BITS = 15;
  public static final int BYTES = 1 << BITS;
  static final int OFFSET_MASK = BYTES - 1;

  private static final byte[][] SPARE = new byte[(4 << 20) / BYTES][];
  private static int spare;

  private Pages() {}

  /** An array with any contents and at least {@code bytes}, which is at most {@link #BYTES}. */
  public static byte[] take(int bytes) {
    if (Secrecy.isOn()) {
      return new byte[bytes];
    }
    synchronized (SPARE) {
      if (spare > 0) {
        return SPARE[--spare];
      }
    }
    return new byte[BYTES];
  }

  public static void giveBack(byte[] taken) {
    if (!Secrecy.isOn()) {
      synchronized (SPARE) {
        if (spare < SPARE.length) {
          SPARE[spare++] = taken;
        }
      }
    }
  }
}
