package dev.genet.internal.servlet.enclave;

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
    exchange.host().closeWriter();
  }

  @Override
  public boolean checkError() {
    return exchange.host().hasWriterFailed();
  }

  /** A writer keeps its failures to itself until it is asked. */
  private static final class ToHost extends Writer {
    private final Exchange exchange;

    ToHost(Exchange exchange) {
      this.exchange = exchange;
    }

    @Override
    public void write(char[] source, int offset, int length) {
      exchange.write(CharBuffer.wrap(source, offset, length), 0, length);
    }

    @Override
    public void write(String source, int offset, int length) {
      exchange.write(source, offset, length);
    }

    @Override
    public void flush() {
      exchange.host().flushWriter();
    }

    @Override
    public void close() {}
  }
}
