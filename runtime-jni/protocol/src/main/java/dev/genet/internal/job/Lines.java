package dev.genet.internal.job;

/** Finds line breaks: LF, CR, or CR LF. */
public final class Lines {
  private Lines() {}

  /** Where the next line break begins, or {@code end}. */
  public static int nextBreak(byte[] text, int start, int end) {
    for (int at = start; at < end; at++) {
      if (text[at] <= '\r' && (text[at] == '\n' || text[at] == '\r')) {
        return at;
      }
    }
    return end;
  }

  /** The start of the line after what {@link #nextBreak} found. */
  public static int afterBreak(byte[] text, int lineBreak, int end) {
    if (lineBreak + 1 >= end) {
      return end;
    }
    return text[lineBreak] == '\r' && text[lineBreak + 1] == '\n' ? lineBreak + 2 : lineBreak + 1;
  }

  /** The end of the last line that is whole whatever follows, or else {@code start}. */
  public static int afterLastBreak(byte[] text, int start, int end) {
    for (int at = end - 1; at >= start; at--) {
      if (text[at] == '\n' || (text[at] == '\r' && at < end - 1)) {
        return at + 1;
      }
    }
    return start;
  }

  /** The length of the byte order mark that the text starts with, or 0. */
  public static int markLength(byte[] text, int start, int end) {
    boolean isMarked =
        end - start >= 3
            && text[start] == (byte) 0xef
            && text[start + 1] == (byte) 0xbb
            && text[start + 2] == (byte) 0xbf;
    return isMarked ? 3 : 0;
  }
}
