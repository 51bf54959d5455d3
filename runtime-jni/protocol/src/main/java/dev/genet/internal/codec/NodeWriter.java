package dev.genet.internal.codec;

import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/** Where a {@link Codec} writes. */
public interface NodeWriter {
  Message data();

  void reference(@Nullable Object value);

  /** Like {@link #reference}, but an exception that cannot cross whole may leave it behind. */
  void transientReference(Object holder, @Nullable Object value);

  /** Whether the message may {@linkplain Message#lend read an array later}. */
  default boolean borrowsArrays() {
    return false;
  }

  /** Whether an exception may tell only its class and its stack trace. */
  boolean withholdsMessages();

  Types types();

  Handles handles();
}
