package dev.genet.internal.hadoop.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;

/** The items of a batch that the enclave sends. Each starts with its ordinal. */
public enum ToHost {
  /** A key and a value. */
  RECORD,
  /** The name of an output or null, the base path, a key and a value. */
  NAMED_RECORD,
  CLOSE_NAMED_OUTPUTS,
  /** A counter's group and name, and what to add to it. */
  COUNT,
  /** A text. */
  STATUS,
  /** Why the task cannot go on, in Genet's own words. */
  REFUSAL,
  /** Last in its batch, as are those below. */
  WANT_RECORDS,
  WANT_SPLIT,
  /** A counter's group and name. */
  WANT_COUNT;

  private static final ToHost[] ALL = values();

  public Message begin(Message batch) {
    return batch.putByte(ordinal());
  }

  public static ToHost read(Cursor batch) {
    return ALL[batch.getByte()];
  }
}
