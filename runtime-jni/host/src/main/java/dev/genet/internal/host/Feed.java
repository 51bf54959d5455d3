package dev.genet.internal.host;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;

/**
 * The host's end of a call that moves data in batches. It runs on the caller's thread. Once it has
 * thrown it hears no more, and the enclave's end fails.
 */
public interface Feed {
  /** Gets each batch that the enclave sends, in order. */
  void take(Cursor batch) throws Exception;

  /** Returns the batch that the enclave is waiting for. */
  Message next() throws Exception;

  /** Runs after each delivery, while the enclave works on it. */
  default void readAhead() throws Exception {}
}
