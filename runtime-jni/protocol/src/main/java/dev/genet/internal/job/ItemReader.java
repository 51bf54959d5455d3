package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads {@link Items} that are known to be authentic. */
public final class ItemReader {
  private byte[] bytes = new byte[0];
  private int position;

  public void reset(byte[] authentic) {
    bytes = authentic;
    position = 0;
  }

  public boolean hasNext() {
    return position < bytes.length;
  }

  /** Moves {@code item} to the next one, and returns it. */
  public Span next(Span item) {
    int length = 0;
    int shift = 0;
    int part;
    do {
      part = lengthByteAt(bytes, position++);
      length |= (part & 0x7f) << shift;
      shift += 7;
    } while (part < 0);
    position += length;
    return item.set(bytes, position - length, length);
  }

  /** Reads the next one as the name of a class. */
  public String nextName() {
    Span name = next(new Span());
    return new String(name.bytes, name.start, name.length, UTF_8);
  }

  /** Taint tracking takes these as clean, like the length of any plaintext. */
  private static int lengthByteAt(byte[] bytes, int position) {
    return bytes[position];
  }
}
