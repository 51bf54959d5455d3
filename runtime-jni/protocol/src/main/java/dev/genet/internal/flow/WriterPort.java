package dev.genet.internal.flow;

import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;

/** A {@link Writer}, as {@link OutputStreamPort} is a stream of bytes. */
public interface WriterPort {
  void write(char[] chars) throws IOException;

  void flush() throws IOException;

  void close() throws IOException;

  /** On the owner's side. */
  class Adapter extends FlowAdapter implements WriterPort {
    private final Writer out;

    public Adapter(Writer out) {
      super(out, Writer.class);
      this.out = out;
    }

    @Override
    public void write(char[] chars) throws IOException {
      out.write(chars, 0, chars.length);
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void close() throws IOException {
      out.close();
    }
  }

  /** On the other side. */
  final class Facade extends Writer implements FlowFacade {
    private final WriterPort port;
    private final int chunk;

    public Facade(WriterPort port, int chunk) {
      this.port = port;
      this.chunk = chunk;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public void write(char[] chars, int offset, int length) throws IOException {
      Bounds.requireRange(chars.length, offset, length);
      int done = 0;
      do {
        int count = Math.min(length - done, chunk);
        port.write(Arrays.copyOfRange(chars, offset + done, offset + done + count));
        done += count;
      } while (done < length);
    }

    @Override
    public void flush() throws IOException {
      port.flush();
    }

    @Override
    public void close() throws IOException {
      port.close();
    }
  }
}
