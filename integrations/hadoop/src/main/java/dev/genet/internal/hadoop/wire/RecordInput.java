package dev.genet.internal.hadoop.wire;

import dev.genet.internal.job.Span;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.Writable;

/** Lets a key or value read its own bytes where they lie, and no others. */
public final class RecordInput extends InputStream {
  private final DataInput data = new DataInputStream(this);
  private byte[] bytes = new byte[0];
  private int position;
  private int end;

  public void fill(Writable value, Span from) throws IOException {
    bytes = from.bytes;
    position = from.start;
    end = position + from.length;
    value.readFields(data);
  }

  @Override
  public int read() {
    return position == end ? -1 : bytes[position++] & 0xff;
  }

  @Override
  public int read(byte[] target, int offset, int room) {
    int count = Math.min(room, end - position);
    System.arraycopy(bytes, position, target, offset, count);
    position += count;
    return count == 0 && room > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return end - position;
  }
}
