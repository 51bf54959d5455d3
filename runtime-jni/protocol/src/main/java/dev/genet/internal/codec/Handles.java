package dev.genet.internal.codec;

import dev.genet.internal.wire.Refusal;

/** How one side turns the objects that stay on either side into numbers and back. */
public interface Handles {
  long numberOf(Object entryObject);

  /** Throws a {@link Refusal} unless the number stands for an instance of this entry class. */
  Object objectOf(long untrustedNumber, Class<?> entryClass) throws ReflectiveOperationException;

  /**
   * For an object that stays on the host, or in the enclave for its stub.
   *
   * @param stub its place in {@link Callbacks#stubs}
   * @param rule on the host, the rule of the profiles that it crosses by
   */
  default long numberOfCallback(Object callback, int stub, int rule) {
    throw Refusal.malformed("a callback is out of place");
  }

  /** The reverse. In the enclave, {@code rule} holds for the stub from now on. */
  default Object callbackOf(long untrustedNumber, int stub, int rule)
      throws ReflectiveOperationException {
    throw Refusal.malformed("a callback is out of place");
  }
}
