package dev.genet.internal.hadoop.host;

import dev.genet.InputRejectedException;
import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.job.Block;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The encrypted blocks that start within a split. The enclave relies on none of this. */
final class BlockSplit implements ChunkReader.Source {
  private static final int SEARCH_BYTES = 8192;

  private final PushbackInputStream in;
  private final long end;
  private long position;
  private boolean isAtBlock;

  /** {@code in} is at {@code start}. */
  BlockSplit(InputStream in, long start, long end) {
    this.in = new PushbackInputStream(in, SEARCH_BYTES);
    this.end = end;
    position = start;
    isAtBlock = start == 0;
  }

  /** Whether the stream, from its start, has blocks. */
  static boolean fits(InputStream in) throws IOException {
    byte[] mark = new byte[Block.MARK_BYTES];
    return Block.startsAt(mark, 0, fill(in, mark, 0));
  }

  @Override
  public @Nullable Chunk next() throws IOException {
    while (!isAtBlock && position < end) {
      search();
    }
    byte[] header = new byte[Block.HEADER_BYTES];
    if (position >= end || fill(in, header, 0) == 0) {
      return null;
    }
    try {
      byte[] block = Arrays.copyOf(header, Block.parse(header).sealedLength());
      if (fill(in, block, header.length) < block.length || in.read() != '\n') {
        throw damaged();
      }
      position += block.length + 1;
      return new Chunk(Batch.Form.BLOCK, block, 0);
    } catch (InputRejectedException e) {
      throw damaged();
    }
  }

  private void search() throws IOException {
    byte[] window = new byte[SEARCH_BYTES];
    int length = fill(in, window, 0);
    int at = 0;
    while (at + Block.MARK_BYTES <= length && !Block.startsAt(window, at, length)) {
      at++;
    }
    isAtBlock = at + Block.MARK_BYTES <= length;
    in.unread(window, at, length - at);
    position = isAtBlock || length == window.length ? position + at : end;
  }

  /** Returns how far the array is filled, which is less than all only at the stream's end. */
  private static int fill(InputStream in, byte[] bytes, int start) throws IOException {
    int filled = start;
    for (int count;
        filled < bytes.length && (count = in.read(bytes, filled, bytes.length - filled)) > 0; ) {
      filled += count;
    }
    return filled;
  }

  private IOException damaged() {
    return new IOException(
        "The encrypted input is cut short or damaged after byte "
            + position
            + ". Copy the file again, unchanged. [GEN707]");
  }
}
