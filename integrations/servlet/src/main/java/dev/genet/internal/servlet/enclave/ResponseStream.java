package dev.genet.internal.servlet.enclave;

import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;

/** A response's body as bytes. */
final class ResponseStream extends ServletOutputStream {
  private final Exchange exchange;
  private final Response response;
  private final byte[] single = new byte[1];
  private long expected = -1;
  private long written;
  private boolean complete;

  ResponseStream(Exchange exchange, Response response) {
    this.exchange = exchange;
    this.response = response;
  }

  void expect(long contentLength) {
    expected = contentLength;
  }

  void restart() {
    expected = -1;
    written = 0;
  }

  @Override
  public void write(int value) throws IOException {
    single[0] = (byte) value;
    write(single, 0, 1);
  }

  @Override
  public void write(byte[] source, int offset, int length) throws IOException {
    if (offset < 0 || length < 0 || length > source.length - offset) {
      throw new IndexOutOfBoundsException();
    }
    exchange.write(source, offset, length);
    written += length;
    if (complete) {
      // Containers differ on whether this is an error.
      exchange.push();
    } else if (expected > 0 && written >= expected) {
      // The client may have its answer now, however long the servlet goes on.
      complete = true;
      exchange.push();
    }
  }

  @Override
  public void flush() throws IOException {
    exchange.host().flushStream();
  }

  @Override
  public void close() throws IOException {
    complete = true;
    response.sendTrailers();
    exchange.host().closeStream();
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void setWriteListener(WriteListener listener) {
    throw Unsupported.call("ServletOutputStream.setWriteListener");
  }
}
