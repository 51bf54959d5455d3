package dev.genet.internal.hadoop.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;

/** The items of a batch that the host delivers. Each starts with its ordinal. */
public enum ToEnclave {
  /** A key and a value. */
  RECORD,
  /** Likewise, in the group of the record before. */
  RECORD_OF_SAME_KEY,
  /** The name and the new value of a setting. */
  SETTING,
  /** How far the host has read, as the bits of a float. */
  PROGRESS,
  /** The message of the exception that reading threw. */
  READ_FAILED,
  END;

  private static final ToEnclave[] ALL = values();

  public Message begin(Message batch) {
    return batch.putByte(ordinal());
  }

  public static ToEnclave read(Cursor untrusted) {
    int ordinal = untrusted.getByte();
    if (ordinal >= ALL.length) {
      throw Refusal.malformed("a batch has an unknown item");
    }
    return ALL[ordinal];
  }
}
