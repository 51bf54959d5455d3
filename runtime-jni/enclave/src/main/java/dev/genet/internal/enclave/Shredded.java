package dev.genet.internal.enclave;

import dev.genet.internal.wire.ShreddedKeys;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.function.LongPredicate;

/**
 * Tells what the build removed from what never existed, and stops code that asks for the former.
 */
public final class Shredded implements LongPredicate {
  private static final long[] KEYS = load();

  static final LongPredicate INDEX = new Shredded();

  private Shredded() {}

  @Override
  public boolean test(long key) {
    return has(key);
  }

  /** The body of a method that was kept only for others to link against. */
  public static Error method(String rule) {
    return Misses.trap(include(rule));
  }

  static void checkClass(String name) {
    check(ShreddedKeys.ofClass(name), name);
  }

  static void checkResource(String path) {
    if (has(ShreddedKeys.ofResource(path))) {
      Misses.record("<Resource>" + path + "</Resource>");
    }
  }

  /**
   * If the key was shredded, {@linkplain Misses#record records} the {@code Include} that keeps it.
   * That may hold only names that went into the key. Returns whether it was, where that returns.
   */
  @SuppressWarnings("CanIgnoreReturnValueSuggester")
  static boolean check(long key, String included) {
    boolean shredded = has(key);
    if (shredded) {
      Misses.record(include(included));
    }
    return shredded;
  }

  static boolean has(long key) {
    return Arrays.binarySearch(KEYS, key) >= 0;
  }

  /** An {@code Exclude} rule stays as it is. */
  static String include(String what) {
    return isExclusion(what) ? what : "<Include>" + what + "</Include>";
  }

  static boolean isExclusion(String rule) {
    return rule.startsWith("<Exclude>");
  }

  private static long[] load() {
    LongBuffer stored = ByteBuffer.wrap(Contents.read(ShreddedKeys.RESOURCE)).asLongBuffer();
    long[] keys = new long[stored.remaining()];
    stored.get(keys);
    return keys;
  }
}
