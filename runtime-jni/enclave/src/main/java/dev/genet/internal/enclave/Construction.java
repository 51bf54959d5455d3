package dev.genet.internal.enclave;

import dev.genet.internal.wire.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A constructor that runs for the host, which has already given the new object's proxy a number. If
 * the constructor passes {@code this} to a callback, it must leave under that number.
 */
final class Construction {
  final long number;
  final Class<?> type;
  final Thread thread = Thread.currentThread();

  /** What has left under the number. Guarded by {@link Exports}. */
  @Nullable Object claimant;

  Construction(long untrustedNumber, Class<?> type) {
    if (untrustedNumber >= 0) {
      throw Refusal.malformed("the number of a new object is not the host's to choose");
    }
    number = untrustedNumber;
    this.type = type;
  }
}
