package dev.genet.internal.servlet.enclave;

import java.io.IOException;
import java.io.Reader;

/** A request's body as text that the host decodes, a chunk at a time. */
final class HostReader extends Reader {
  private final Exchange exchange;
  private String chunk = "";
  private int position;
  private boolean ended;

  HostReader(Exchange exchange) {
    this.exchange = exchange;
  }

  @Override
  public int read(char[] target, int offset, int length) throws IOException {
    while (position == chunk.length()) {
      String next = ended ? null : exchange.host().readBodyText();
      if (next == null) {
        ended = true;
        return -1;
      }
      chunk = next;
      position = 0;
    }
    int count = Math.min(length, chunk.length() - position);
    chunk.getChars(position, position + count, target, offset);
    position += count;
    return count;
  }

  @Override
  public boolean ready() {
    return position < chunk.length();
  }

  @Override
  public void close() throws IOException {
    if (exchange.isRunning()) {
      exchange.host().closeBodyText();
    }
  }
}
