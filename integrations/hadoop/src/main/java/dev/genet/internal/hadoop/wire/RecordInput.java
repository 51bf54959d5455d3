package dev.genet.internal.hadoop.wire;

import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.Writable;

/** Lets a key or value read its own bytes where they lie in a batch, and no others. */
final class RecordInput extends InputStream {
  private final DataInput data = new DataInputStream(this);
  private Cursor batch = new Message(0).cursor();
  private int left;

  void fill(Writable value, Cursor untrusted) throws IOException {
    batch = untrusted;
    left = batch.getLength();
    try {
      value.readFields(data);
    } finally {
      batch.skip(left);
      left = 0;
    }
  }

  @Override
  public int read() {
    if (left == 0) {
      return -1;
    }
    left--;
    return batch.getByte();
  }

  @Override
  public int read(byte[] target, int offset, int room) {
    int count = Math.min(room, left);
    batch.getBytes(target, offset, count);
    left -= count;
    return count == 0 && room > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return left;
  }
}
