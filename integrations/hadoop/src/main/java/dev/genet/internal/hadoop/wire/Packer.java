package dev.genet.internal.hadoop.wire;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run of keys, or of values, for an {@link Unpacker}. It says when an object is the one
 * before, so that the other side reuses objects exactly where this side does.
 */
public final class Packer {
  static final int NULL = 0;
  static final int SAME_OBJECT = 1;
  static final int SAME_CLASS = 2;
  static final int NAMED_CLASS = 3;

  private final RecordOutput buffer = new RecordOutput();
  private @Nullable Object last;

  public static @Nullable String obstacleTo(@Nullable Object value) {
    return value == null || value instanceof Writable
        ? null
        : "A "
            + value.getClass().getName()
            + " is no Writable, so it cannot cross as a key, a value or a split. Wrap it in one. [GEN704]";
  }

  /** Serializes apart from the batch, so that a failure leaves no half item in it. */
  public void prepare(@Nullable Object value) throws IOException {
    buffer.reset();
    if (value instanceof Writable) {
      ((Writable) value).write(buffer);
    } else if (value != null) {
      throw new EnclaveException(Objects.requireNonNull(obstacleTo(value)));
    }
  }

  /** The taint label of what was last prepared. */
  public int label() {
    return Secrecy.labelOf(buffer.bytes(), 0, buffer.size());
  }

  /** Appends the value that was last {@linkplain #prepare prepared}. */
  public void append(Message batch, @Nullable Object value) {
    if (value == null) {
      batch.putByte(NULL);
      return;
    }
    if (value == last) {
      batch.putByte(SAME_OBJECT);
    } else if (last != null && last.getClass() == value.getClass()) {
      batch.putByte(SAME_CLASS);
    } else {
      batch.putByte(NAMED_CLASS).putText(value.getClass().getName());
    }
    last = value;
    batch.putCount(buffer.size()).putBytes(buffer.bytes(), 0, buffer.size());
  }
}
