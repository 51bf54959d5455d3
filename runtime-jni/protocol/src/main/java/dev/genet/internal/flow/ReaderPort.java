package dev.genet.internal.flow;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link Reader}, as {@link InputStreamPort} is a stream of bytes. */
public interface ReaderPort {
  int read() throws IOException;

  char @Nullable [] read(int most) throws IOException;

  long skip(long count) throws IOException;

  boolean ready() throws IOException;

  boolean markSupported();

  void mark(int limit) throws IOException;

  void reset() throws IOException;

  void close() throws IOException;

  /** On the owner's side. */
  class Adapter extends FlowAdapter implements ReaderPort {
    private final Reader in;
    private final int chunk;

    public Adapter(Reader in, int chunk) {
      super(in, Reader.class);
      this.in = in;
      this.chunk = chunk;
    }

    @Override
    public int read() throws IOException {
      return in.read();
    }

    @Override
    public char @Nullable [] read(int untrustedMost) throws IOException {
      char[] chars = new char[Bounds.asked(untrustedMost, chunk)];
      int count = in.read(chars, 0, chars.length);
      return count < 0 ? null : count == chars.length ? chars : Arrays.copyOf(chars, count);
    }

    @Override
    public long skip(long count) throws IOException {
      return in.skip(count);
    }

    @Override
    public boolean ready() throws IOException {
      return in.ready();
    }

    @Override
    public boolean markSupported() {
      return in.markSupported();
    }

    @Override
    public void mark(int limit) throws IOException {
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
  final class Facade extends Reader implements FlowFacade {
    private final ReaderPort port;
    private final int chunk;

    public Facade(ReaderPort port, int chunk) {
      this.port = port;
      this.chunk = chunk;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public int read() throws IOException {
      return Bounds.unit(port.read(), Character.MAX_VALUE);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      Bounds.requireRange(buffer.length, offset, length);
      for (int done = 0; ; ) {
        int asked = Math.min(length - done, chunk);
        char[] untrusted = port.read(asked);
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
    public boolean ready() throws IOException {
      return port.ready();
    }

    @Override
    public boolean markSupported() {
      return port.markSupported();
    }

    @Override
    public void mark(int limit) throws IOException {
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
