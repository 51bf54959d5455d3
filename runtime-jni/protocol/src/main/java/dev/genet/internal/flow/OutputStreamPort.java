package dev.genet.internal.flow;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** An {@link OutputStream}. A write has reached the owner's stream when it returns. */
public interface OutputStreamPort {
  void write(int oneByte) throws IOException;

  void write(byte[] bytes) throws IOException;

  void flush() throws IOException;

  void close() throws IOException;

  /** On the owner's side. */
  class Adapter extends FlowAdapter implements OutputStreamPort {
    private final OutputStream out;

    public Adapter(OutputStream out) {
      super(out, OutputStream.class);
      this.out = out;
    }

    @Override
    public void write(int oneByte) throws IOException {
      out.write(oneByte);
    }

    @Override
    public void write(byte[] bytes) throws IOException {
      out.write(bytes, 0, bytes.length);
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

  /** On the other side. Only what is written crosses: no other part of an array, or of an int. */
  final class Facade extends OutputStream implements FlowFacade {
    private final OutputStreamPort port;
    private final int chunk;

    public Facade(OutputStreamPort port, int chunk) {
      this.port = port;
      this.chunk = chunk;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public void write(int oneByte) throws IOException {
      port.write(oneByte & 0xff);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      Bounds.requireRange(bytes.length, offset, length);
      int done = 0;
      do {
        int count = Math.min(length - done, chunk);
        int from = offset + done;
        port.write(count == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, from + count));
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
