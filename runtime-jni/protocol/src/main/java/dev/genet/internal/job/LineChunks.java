package dev.genet.internal.job;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Cuts the text that is written to it into chunks of whole lines, each to become a block. */
public final class LineChunks extends OutputStream {
  public static final int LONGEST_LINE = 64 << 20;

  private final Sink sink;
  private byte[] text = new byte[256];
  private int length;

  /** Gets each chunk, in an array that is used again. */
  public interface Sink {
    void accept(byte[] text, int length) throws IOException;
  }

  /** No disk or stream is at fault. */
  public static final class LineTooLongException extends IOException {
    private static final long serialVersionUID = 1L;

    LineTooLongException() {
      super("A line is longer than 64 MB. Break it into shorter ones. [GEN831]");
    }
  }

  public LineChunks(Sink sink) {
    this.sink = sink;
  }

  @Override
  public void write(int value) throws IOException {
    if (length == text.length) {
      makeRoom();
    }
    text[length++] = (byte) value;
  }

  @Override
  public void write(byte[] bytes, int start, int count) throws IOException {
    for (int done = 0, part; done < count; done += part) {
      if (length == text.length) {
        makeRoom();
      }
      part = Math.min(count - done, text.length - length);
      System.arraycopy(bytes, start + done, text, length, part);
      length += part;
    }
  }

  /** Passes on the rest, whose last line may have no line break. */
  @Override
  public void close() throws IOException {
    if (length > 0) {
      sink.accept(text, length);
      length = 0;
    }
  }

  private void makeRoom() throws IOException {
    int whole = length < Block.USUAL_BYTES ? 0 : Lines.afterLastBreak(text, 0, length);
    if (whole > 0) {
      sink.accept(text, whole);
      length -= whole;
      byte[] next =
          text.length > Block.USUAL_BYTES && length < Block.USUAL_BYTES
              ? new byte[Block.USUAL_BYTES]
              : text;
      System.arraycopy(text, whole, next, 0, length);
      text = next;
    } else if (length < Block.MOST_BYTES) {
      text = Arrays.copyOf(text, length < LONGEST_LINE / 2 ? 2 * length : Block.MOST_BYTES);
    } else {
      throw new LineTooLongException();
    }
  }
}
