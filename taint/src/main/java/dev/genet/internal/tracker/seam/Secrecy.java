package dev.genet.internal.tracker.seam;

import dev.genet.OutputBlockedException;
import dev.genet.internal.tracker.Calls;
import dev.genet.internal.tracker.Ranges;
import dev.genet.internal.tracker.Request;
import dev.genet.internal.tracker.Tracker;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of {@link dev.genet.internal.wire.Secrecy}, which gives the contracts. It is not
 * woven, so each method finds its arguments' labels still in transit, and its result is clean.
 */
public final class Secrecy {
  private Secrecy() {}

  public static void start() {
    Tracker.start(
        new Function<String, RuntimeException>() {
          @Override
          public RuntimeException apply(String message) {
            return new OutputBlockedException(message);
          }
        },
        new IntBinaryOperator() {
          @Override
          public int applyAsInt(int descriptor, int added) {
            return labelOfFile(descriptor, added);
          }
        });
  }

  /** The launcher knows which mount a descriptor is on. */
  static native int labelOfFile(int descriptor, int added);

  public static boolean isOn() {
    Calls.take();
    return true;
  }

  public static int labelOf(@Nullable Object reference) {
    return Calls.take();
  }

  public static int labelOf(byte[] bytes, int start, int count) {
    return Ranges.read(bytes, start, count, Calls.take());
  }

  public static boolean mayHoldLabels(Object value) {
    Calls.take();
    return !value.getClass().isArray() || Ranges.readAll(value, 0) != 0;
  }

  public static String originOf(int label) {
    Calls.take();
    return Tracker.originOf(label);
  }

  public static void beginRequest() {
    Request.current().begin();
  }

  public static void admit(@Nullable Object[] objects) {
    Request.current().admit(objects);
  }

  public static void echo(boolean on) {
    Request.current().echoing = on;
  }

  public static void endRequest() {
    Calls.take();
    Request.current().end();
  }
}
