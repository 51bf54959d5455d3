package dev.genet.internal.enclave;

import java.util.ResourceBundle;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A logger of {@code java.util.logging} that the program has configured in the enclave. As in any
 * JVM, {@code System.Logger} then goes by it. This names none of that API, which most enclaves
 * lack.
 */
abstract class InnerLogger {
  private static volatile @Nullable Function<String, @Nullable InnerLogger> finder;

  static void findBy(Function<String, @Nullable InnerLogger> given) {
    finder = given;
  }

  static @Nullable InnerLogger find(String name) {
    Function<String, @Nullable InnerLogger> known = finder;
    return known == null ? null : known.apply(name);
  }

  abstract boolean takes(int severity);

  abstract void write(
      int severity,
      @Nullable ResourceBundle bundle,
      @Nullable String pattern,
      @Nullable Object @Nullable [] values,
      @Nullable Throwable thrown);
}
