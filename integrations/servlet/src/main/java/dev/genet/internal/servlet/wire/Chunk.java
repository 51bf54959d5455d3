package dev.genet.internal.servlet.wire;

/** The next bytes of a stream. */
public final class Chunk {
  public final byte[] bytes;
  public final boolean isLast;

  public Chunk(byte[] bytes, boolean isLast) {
    this.bytes = bytes;
    this.isLast = isLast;
  }
}
