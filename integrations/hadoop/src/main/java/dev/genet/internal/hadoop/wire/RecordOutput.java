package dev.genet.internal.hadoop.wire;

import java.io.DataOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Like Hadoop's DataOutputBuffer, without the locks, which cost more than a short record. */
@SuppressWarnings("UnsynchronizedOverridesSynchronized")
public final class RecordOutput extends DataOutputStream {
  private final Sink sink;

  public RecordOutput() {
    super(new Sink());
    sink = (Sink) out;
  }

  private static final class Sink extends OutputStream {
    byte[] bytes = new byte[256];
    int length;

    @Override
    public void write(int value) {
      reserve(1);
      bytes[length++] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int count) {
      reserve(count);
      System.arraycopy(source, offset, bytes, length, count);
      length += count;
    }

    private void reserve(int count) {
      if (bytes.length - length < count) {
        bytes = Arrays.copyOf(bytes, Math.max(2 * length, Math.addExact(length, count)));
      }
    }
  }

  @Override
  public void write(int value) {
    sink.write(value);
    written++;
  }

  @Override
  public void write(byte[] source, int offset, int count) {
    sink.write(source, offset, count);
    written += count;
  }

  public void reset() {
    sink.length = 0;
    written = 0;
  }

  /** The first {@link #size} of them count. */
  public byte[] bytes() {
    return sink.bytes;
  }
}
