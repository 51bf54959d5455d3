package dev.genet.internal.model.config;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The enclave's JVM.
 *
 * @param stackBytes 0 for the usual size, which depends on whether taint is tracked
 * @param trimmed null for the JDK's own
 */
public record Jvm(
    long heapBytes, int threads, long stackBytes, Defaults defaults, @Nullable Trimmed trimmed) {
  public enum Compiler {
    C2,
    C1,
    NONE;

    public static Optional<Compiler> named(String name) {
      return Stream.of(values()).filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * A size of 0 is left to the collector.
   *
   * @param threshold the percentage of the middle generation that may survive without promotion
   */
  public record Trimmed(Compiler compiler, long newBytes, long middleBytes, int threshold) {
    @Override
    public String toString() {
      return "trimmed, compiler "
          + compiler
          + (newBytes == 0 ? "" : ", new " + newBytes)
          + (middleBytes == 0 ? "" : ", middle " + middleBytes)
          + ", threshold "
          + threshold;
    }
  }

  public boolean hasC2() {
    return trimmed == null || trimmed.compiler == Compiler.C2;
  }

  @Override
  public String toString() {
    return (trimmed == null ? "stock" : trimmed)
        + ", heap "
        + heapBytes
        + (stackBytes == 0 ? "" : ", stack " + stackBytes)
        + ", "
        + defaults;
  }
}
