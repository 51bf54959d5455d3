package dev.genet.internal.tracker;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The steps for the ways out that the JDK has. Genet's runtime checks its own. */
public final class Sinks {
  static @Nullable Function<String, RuntimeException> blocked;

  private Sinks() {}

  public static int leaves(String what, int label) {
    if (label != 0) {
      throw Objects.requireNonNull(blocked)
          .apply(
              what
                  + " is secret."
                  + Tracker.originOf(label)
                  + " Encrypt it, or return it from a <Declassify> method. [GEN610]");
    }
    return 0;
  }

  /**
   * Checks text before it is buffered, since a buffer that kept it would block all later output.
   */
  public static int printsTo(@Nullable Object stream, int label) {
    return label != 0
            && stream != null
            && stream.getClass().getName().equals("dev.genet.internal.enclave.Console")
        ? leaves("The text for standard output or error", label)
        : label;
  }
}
