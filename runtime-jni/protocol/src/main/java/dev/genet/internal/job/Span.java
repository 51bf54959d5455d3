package dev.genet.internal.job;

/** Bytes where they lie. Whoever hands one out moves it with the next record. */
public final class Span {
  public byte[] bytes = new byte[0];
  public int start;
  public int length;

  public Span set(byte[] newBytes, int newStart, int newLength) {
    bytes = newBytes;
    start = newStart;
    length = newLength;
    return this;
  }

  public Span set(byte[] all) {
    return set(all, 0, all.length);
  }

  boolean equalsBytes(byte[] others, int from, int count) {
    if (length != count) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      if (bytes[start + i] != others[from + i]) {
        return false;
      }
    }
    return true;
  }
}
