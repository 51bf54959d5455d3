package dev.genet.internal.tracker;

import dev.genet.internal.tracker.jdk.JdkUnsafe;
import dev.genet.internal.tracker.weave.ClassWeaver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The labels within a string. */
public final class Strings {
  private static long value;
  private static long valueShadow;

  private Strings() {}

  static void prepare() {
    value = JdkUnsafe.getUnsafe().objectFieldOffset(String.class, "value");
    valueShadow =
        JdkUnsafe.getUnsafe().objectFieldOffset(String.class, "value" + ClassWeaver.SHADOW);
  }

  public static int labelOf(@Nullable String text) {
    if (text == null || !Tracker.started) {
      return 0;
    }
    JdkUnsafe unsafe = JdkUnsafe.getUnsafe();
    return unsafe.getByte(text, valueShadow)
        | ArrayLabels.readAll(Objects.requireNonNull(unsafe.getReference(text, value)));
  }

  /** For a table that all share. Whoever puts it there labels the reference instead. */
  public static @Nullable String clean(@Nullable String text) {
    return labelOf(text) == 0 ? text : (String) Declassifier.copyOf(text);
  }

  /** Asks with a copy, since a secret must not become the interned one. */
  static boolean isInterned(String text) {
    return labelOf(text) == 0
        && (text.isEmpty() || new String(text.toCharArray()).intern() == text);
  }
}
