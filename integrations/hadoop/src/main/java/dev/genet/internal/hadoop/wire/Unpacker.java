package dev.genet.internal.hadoop.wire;

import dev.genet.internal.job.Span;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} wrote. */
public final class Unpacker {
  private final Writables writables;
  private final RecordInput input = new RecordInput();
  private final Span item = new Span();
  private @Nullable Writable last;

  public Unpacker(Configuration settings) {
    writables = new Writables(settings);
  }

  public static Cursor cursorOf(byte[] bytes) {
    return new Message(bytes.length).putBytes(bytes, 0, bytes.length).cursor();
  }

  public @Nullable Writable read(Cursor untrusted) throws IOException {
    int kind = untrusted.getByte();
    if (kind == Packer.NULL) {
      return null;
    }
    Writable value;
    if (kind == Packer.NAMED_CLASS) {
      value = writables.make(untrusted.getText());
    } else if (last == null) {
      throw Refusal.malformed("a record names no class");
    } else {
      value = kind == Packer.SAME_OBJECT ? last : writables.make(last.getClass().getName());
    }
    last = value;
    int length = untrusted.getLength();
    if (length > 0 && length <= untrusted.remainingInPage()) {
      item.set(untrusted.page(), untrusted.offset(), length);
      untrusted.skip(length);
    } else {
      item.set(new byte[length]);
      untrusted.getBytes(item.bytes, 0, length);
    }
    input.fill(value, item);
    return value;
  }
}
