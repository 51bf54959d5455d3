package dev.genet.internal.wire;

import org.jspecify.annotations.Nullable;

/**
 * What the runtime asks of taint tracking. Here all is clean. With taint on, the build puts the
 * tracker's class of this name in its place.
 *
 * <p>A label is 0 for what is clean. It includes the labels of the arguments that ask for it.
 */
public final class Secrecy {
  private Secrecy() {}

  public static void start() {}

  public static boolean isOn() {
    return false;
  }

  /** That of the reference alone. */
  public static int labelOf(@Nullable Object reference) {
    return 0;
  }

  public static int labelOf(byte[] bytes, int start, int count) {
    return 0;
  }

  /** False only where it is quick to see that an object's own parts are clean. */
  public static boolean mayHoldLabels(Object value) {
    return false;
  }

  /** Empty, or a space and a sentence that names the sources. */
  public static String originOf(int label) {
    return "";
  }

  /** What this thread decodes from here on is known to the host, even if it is kept as a secret. */
  public static void beginRequest() {}

  /** Ends the decoding. */
  public static void admit(@Nullable Object[] objects) {}

  /** While on, a secret field that still holds what the host sent reads as clean. */
  public static void echo(boolean on) {}

  /** The reply is made, so those of the request's objects that became secret are marked now. */
  public static void endRequest() {}
}
