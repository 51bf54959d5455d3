package dev.genet.internal.hadoop.enclave;

import java.io.IOException;

/** Encrypts a shielded task's records. Its callers take turns. */
interface ShieldedOutput extends RecordSink {
  /** Between two records of the input, where the task's code expects others to run. */
  default void rest() throws IOException {}

  /** Whether {@link #rest} has work to do. Anyone may ask. */
  default boolean wantsRest() {
    return false;
  }

  /** Sends all that is held back, and then the task's account. */
  void finish() throws IOException;
}
