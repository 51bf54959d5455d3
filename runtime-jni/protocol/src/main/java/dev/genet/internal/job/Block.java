package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.genet.InputRejectedException;
import java.nio.ByteBuffer;

/**
 * The header of an encrypted block; docs/formats.md gives the bytes. It is to be believed only once
 * a {@link BlockOpener} has opened the block.
 */
public final class Block {
  /** How much text or how many bytes of records a block gathers. */
  public static final int USUAL_BYTES = 256 << 10;

  /** One more than the longest line, which shows whether LF follows a CR. */
  public static final int MOST_BYTES = LineChunks.LONGEST_LINE + 1;

  public static final int MARK_BYTES = 15;
  public static final int HEADER_BYTES = 73;

  /** The generation of what the owner encrypts. */
  public static final int OF_OWNER = 0;

  /** The generation of what a task writes before it has read any data. */
  static final int OF_NO_INPUT = -1;

  static final int FILE_BYTES = 16;
  static final int NONCE_BYTES = 12;
  static final int TAG_BYTES = 16;

  private static final byte[] MARK = "\u0089genet blocks\r\n".getBytes(ISO_8859_1);
  private static final byte VERSION = 1;

  /** What a block holds. The order is that of the format. */
  public enum Kind {
    LINES,
    RECORDS,
    /** The last of a file, with nothing or with a task's {@link Ledger}. */
    END
  }

  public final Kind kind;

  /** How many jobs its data has passed through. */
  public final int generation;

  /** Stands for the job whose task wrote it. */
  public final long writer;

  /** Stands for the name of the output that a task wrote it to. */
  public final long output;

  /** Random, and the same in all blocks of a file. */
  final byte[] file;

  public final long index;

  /** Of its contents in the plain file. */
  public final long offset;

  public final int length;

  Block(
      Kind kind,
      int generation,
      long writer,
      long output,
      byte[] file,
      long index,
      long offset,
      int length) {
    this.kind = kind;
    this.generation = generation;
    this.writer = writer;
    this.output = output;
    this.file = file;
    this.index = index;
    this.offset = offset;
    this.length = length;
  }

  /** Whether the mark that begins each block is there. */
  public static boolean startsAt(byte[] bytes, int start, int end) {
    if (end - start < MARK_BYTES) {
      return false;
    }
    for (int i = 0; i < MARK_BYTES; i++) {
      if (bytes[start + i] != MARK[i]) {
        return false;
      }
    }
    return true;
  }

  /** Throws {@link InputRejectedException} unless the bytes start with a header. */
  public static Block parse(byte[] untrusted) {
    if (untrusted.length < HEADER_BYTES || !startsAt(untrusted, 0, untrusted.length)) {
      throw noBlock();
    }
    ByteBuffer header = ByteBuffer.wrap(untrusted, MARK_BYTES, HEADER_BYTES - MARK_BYTES);
    int version = header.get();
    int kind = header.get();
    int generation = header.getInt();
    long writer = header.getLong();
    long output = header.getLong();
    byte[] file = new byte[FILE_BYTES];
    header.get(file);
    long index = header.getLong();
    long offset = header.getLong();
    int length = header.getInt();
    if (version != VERSION
        || kind < 0
        || kind > Kind.END.ordinal()
        || length < 0
        || length > MOST_BYTES) {
      throw noBlock();
    }
    return new Block(Kind.values()[kind], generation, writer, output, file, index, offset, length);
  }

  /** In a file, LF follows that many bytes. */
  public int sealedLength() {
    return HEADER_BYTES + NONCE_BYTES + length + TAG_BYTES;
  }

  /** Whether this is the next block of the other's file. */
  public boolean follows(Block other) {
    return index == other.index + 1 && ByteBuffer.wrap(file).equals(ByteBuffer.wrap(other.file));
  }

  void writeTo(byte[] sealed) {
    ByteBuffer.wrap(sealed)
        .put(MARK)
        .put(VERSION)
        .put((byte) kind.ordinal())
        .putInt(generation)
        .putLong(writer)
        .putLong(output)
        .put(file)
        .putLong(index)
        .putLong(offset)
        .putInt(length);
  }

  private static InputRejectedException noBlock() {
    return new InputRejectedException("This is no encrypted block of format 1. [GEN604]");
  }
}
