package dev.genet.internal.flow;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An {@link InputStream}. Each read is one read of the owner's, so nothing is read ahead. */
public interface InputStreamPort {
  int read() throws IOException;

  /** Returns null at the end. No buffer of either side crosses. */
  byte @Nullable [] read(int most) throws IOException;

  long skip(long count) throws IOException;

  int available() throws IOException;

  boolean markSupported();

  void mark(int limit);

  void reset() throws IOException;

  void close() throws IOException;

  /** On the owner's side. */
  final class Adapter extends FlowAdapter implements InputStreamPort {
    private final InputStream in;
    private final int chunk;
    private @Nullable ReadBuffer last;

    public Adapter(InputStream in, int chunk) {
      super(in, InputStream.class);
      this.in = in;
      this.chunk = chunk;
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public byte @Nullable [] read(int untrustedMost) throws IOException {
      ReadBuffer buffer = ReadBuffer.of(Bounds.asked(untrustedMost, chunk), last);
      // A read may nest in this one.
      last = null;
      byte[] bytes = buffer.bytes;
      int count = in.read(bytes, 0, bytes.length);
      last = count < 0 ? null : buffer.ifWorthKeeping();
      return count < 0 ? null : count == bytes.length ? bytes : Arrays.copyOf(bytes, count);
    }

    @Override
    public long skip(long count) throws IOException {
      return in.skip(count);
    }

    @Override
    public int available() throws IOException {
      return in.available();
    }

    @Override
    public boolean markSupported() {
      return in.markSupported();
    }

    @Override
    public void mark(int limit) {
      in.mark(limit);
    }

    @Override
    public void reset() throws IOException {
      in.reset();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }

  /** On the other side. */
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  final class Facade extends InputStream implements FlowFacade {
    private final InputStreamPort port;
    private final int chunk;

    public Facade(InputStreamPort port, int chunk) {
      this.port = port;
      this.chunk = chunk;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public int read() throws IOException {
      return Bounds.unit(port.read(), 0xff);
    }

    /** A buffer that is larger than a chunk is filled for as long as whole chunks come. */
    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      Bounds.requireRange(buffer.length, offset, length);
      for (int done = 0; ; ) {
        int asked = Math.min(length - done, chunk);
        byte[] untrusted = port.read(asked);
        if (untrusted == null) {
          return done == 0 ? -1 : done;
        }
        int count = Bounds.count(untrusted.length, asked);
        System.arraycopy(untrusted, 0, buffer, offset + done, count);
        done += count;
        if (count < asked || done == length) {
          return done;
        }
      }
    }

    @Override
    public long skip(long count) throws IOException {
      return Bounds.skipped(port.skip(count), count);
    }

    @Override
    public int available() throws IOException {
      return Math.max(0, port.available());
    }

    @Override
    public boolean markSupported() {
      return port.markSupported();
    }

    @Override
    public void mark(int limit) {
      port.mark(limit);
    }

    @Override
    public void reset() throws IOException {
      port.reset();
    }

    @Override
    public void close() throws IOException {
      port.close();
    }
  }
}
