package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.job.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a split, as Hadoop assigns them: those that start after its start, up to its end.
 */
final class LineSplit implements ChunkReader.Source {
  private static final int LOOK_AHEAD = 4096;

  private final InputStream in;
  private final long end;
  private byte[] buffer;
  private int length;

  /** Of the buffer's start, in the file. */
  private long position;

  private boolean skipsFirstLine;
  private boolean isAtEndOfFile;

  /** {@code in} is at {@code start}. */
  LineSplit(InputStream in, long start, long end, int chunkBytes) {
    this.in = in;
    this.end = end;
    position = start;
    skipsFirstLine = start > 0;
    buffer = new byte[(int) Math.min(chunkBytes, end - start + LOOK_AHEAD)];
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    if (skipsFirstLine) {
      skipLine();
      skipsFirstLine = false;
    }
    if (position > end) {
      return null;
    }
    int whole = wholeLines();
    if (whole == 0) {
      return null;
    } else if (end - position < whole) {
      whole = endOfLineAt((int) (end - position));
    }
    Chunk chunk = new Chunk(Batch.Form.LINES, Arrays.copyOf(buffer, whole), position);
    drop(whole);
    return chunk;
  }

  /** It may be far longer than the split, and is not kept. */
  private void skipLine() throws IOException {
    while (Lines.afterLastBreak(buffer, 0, length) == 0 && !isAtEndOfFile && position <= end) {
      drop(Math.max(0, length - 1));
      fill();
    }
    drop(endOfLineAt(0));
  }

  /** Reads until the buffer starts with whole lines, and returns their length. */
  private int wholeLines() throws IOException {
    for (int searched = 0; ; fill()) {
      int whole = Lines.afterLastBreak(buffer, searched, length);
      if (whole > searched) {
        return whole;
      } else if (isAtEndOfFile) {
        return length;
      }
      searched = Math.max(0, length - 1);
    }
  }

  private int endOfLineAt(int index) {
    return Lines.afterBreak(buffer, Lines.nextBreak(buffer, index, length), length);
  }

  private void fill() throws IOException {
    if (length == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.multiplyExact(2, length));
    }
    // Little past the split's end, which is often on another node.
    long wanted = Math.max(end - position - length, 0) + LOOK_AHEAD;
    int count = in.read(buffer, length, (int) Math.min(buffer.length - length, wanted));
    isAtEndOfFile = count < 0;
    length += Math.max(0, count);
  }

  private void drop(int count) {
    position += count;
    length -= count;
    System.arraycopy(buffer, count, buffer, 0, length);
  }
}
