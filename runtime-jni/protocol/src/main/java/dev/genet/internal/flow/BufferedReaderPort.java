package dev.genet.internal.flow;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** A {@link BufferedReader}. Only the owner's buffer is used, so both sides can read on. */
public interface BufferedReaderPort extends ReaderPort {
  @Nullable String readLine() throws IOException;

  /** On the owner's side. */
  final class Adapter extends ReaderPort.Adapter implements BufferedReaderPort {
    private final BufferedReader lines;

    public Adapter(BufferedReader lines, int chunk) {
      super(lines, chunk);
      this.lines = lines;
    }

    @Override
    public @Nullable String readLine() throws IOException {
      return lines.readLine();
    }
  }

  /** On the other side. */
  final class Facade extends BufferedReader implements FlowFacade {
    private final BufferedReaderPort port;
    private final Reader chars;

    public Facade(BufferedReaderPort port, int chunk) {
      super(new ReaderPort.Facade(port, chunk), 1);
      this.port = port;
      chars = new ReaderPort.Facade(port, chunk);
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public @Nullable String readLine() throws IOException {
      return port.readLine();
    }

    @Override
    public int read() throws IOException {
      return chars.read();
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      return chars.read(buffer, offset, length);
    }

    @Override
    public long skip(long count) throws IOException {
      return chars.skip(count);
    }

    @Override
    public boolean ready() throws IOException {
      return port.ready();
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
