package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import dev.genet.internal.tracker.jdk.Stable;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;

/**
 * The tracker's switch. Woven code calls this package from the JVM's first instruction on, when
 * neither threads nor {@code Unsafe} work. Until {@link #start}, all is clean.
 *
 * <p>A label is an {@code int}: 0 for clean, else a set of sources. This package is not woven.
 */
public final class Tracker {
  static final int ARRAY_BASE = 16;

  @Stable static boolean started;

  /** The logarithm of a reference's size. */
  @Stable static int referenceShift;

  private Tracker() {}

  /** {@code blocked} makes the exception that a sink throws. */
  public static void start(Function<String, RuntimeException> blocked, IntBinaryOperator files) {
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    if (unsafe.getByte(new byte[] {1}, ARRAY_BASE) != 1 || !Marks.areAsExpected()) {
      throw new IllegalStateException("This JVM's object headers have no room for taint labels");
    }
    referenceShift = Integer.numberOfTrailingZeros(unsafe.arrayIndexScale(Object[].class));
    Sinks.blocked = blocked;
    Strings.prepare();
    FileLabels.prepare(files);
    started = true;
  }

  /** A sentence that names the sources of a label, if genet.xml asks for that. */
  public static String originOf(int label) {
    if (Settings.sources.isEmpty()) {
      return "";
    }
    StringBuilder names = new StringBuilder();
    String[] byBit = Settings.sources.split("\n", -1);
    for (int bit = 0; bit < byBit.length; bit++) {
      if ((label >> bit & 1) != 0) {
        names.append(names.length() == 0 ? "" : ", and from ").append(byBit[bit]);
      }
    }
    return " It comes from " + names + ".";
  }

  static int everySource() {
    return (1 << Settings.width) - 1;
  }
}
