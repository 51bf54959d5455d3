package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Chunk;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import java.io.IOException;

/** A body, part or resource that the host reads, and hands over a chunk at a time. */
final class HostStream extends ServletInputStream {
  private final Exchange exchange;
  private final int number;
  private byte[] chunk;
  private int position;
  private boolean isLastChunk;
  private boolean closed;

  HostStream(Exchange exchange, int number) {
    this(exchange, number, new byte[0], false);
  }

  HostStream(Exchange exchange, int number, byte[] firstChunk, boolean isLastChunk) {
    this.exchange = exchange;
    this.number = number;
    this.chunk = firstChunk;
    this.isLastChunk = isLastChunk;
  }

  @Override
  public int read() throws IOException {
    return fill() ? chunk[position++] & 0xff : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (offset < 0 || length < 0 || length > target.length - offset) {
      throw new IndexOutOfBoundsException();
    }
    if (length == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(length, available());
    System.arraycopy(chunk, position, target, offset, count);
    position += count;
    return count;
  }

  @Override
  public int available() {
    return chunk.length - position;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      // The host closes what is open when the call ends.
      if (exchange.isRunning()) {
        exchange.host().closeInput(number);
      }
    }
  }

  @Override
  public boolean isFinished() {
    return isLastChunk && available() == 0;
  }

  @Override
  public boolean isReady() {
    return true;
  }

  @Override
  public void setReadListener(ReadListener listener) {
    throw Unsupported.call("ServletInputStream.setReadListener");
  }

  private boolean fill() throws IOException {
    if (closed) {
      throw new IOException("Stream closed");
    }
    while (available() == 0 && !isLastChunk) {
      Chunk next = exchange.host().read(number);
      chunk = next.bytes;
      position = 0;
      isLastChunk = next.isLast;
    }
    return available() > 0;
  }
}
