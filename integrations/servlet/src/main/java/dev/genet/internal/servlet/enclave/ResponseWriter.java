package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Op;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.CharBuffer;

/** A response's body as text, which the container's writer encodes. */
final class ResponseWriter extends PrintWriter {
  private final Exchange exchange;
  private final Response response;

  ResponseWriter(Exchange exchange, Response response) {
    super(new ToHost(exchange));
    this.exchange = exchange;
    this.response = response;
  }

  @Override
  public void close() {
    response.sendTrailers();
    exchange.tell(Op.CLOSE_WRITER);
    exchange.post();
  }

  @Override
  public boolean checkError() {
    return exchange.ask(Op.HAS_WRITER_FAILED).flag(0);
  }

  /** Never waits: a writer keeps its failures to itself until it is asked. */
  private static final class ToHost extends Writer {
    private final Exchange exchange;

    ToHost(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void write(char[] source, int offset, int length) throws IOException {
      exchange.write(CharBuffer.wrap(source, offset, length), 0, length);
    }

    @Override
    public void write(String source, int offset, int length) throws IOException {
      exchange.write(source, offset, length);
    }

    @Override
    public void flush() {
      exchange.tell(Op.FLUSH_WRITER);
      exchange.post();
    }

    @Override
    public void close() {}
  }
}
