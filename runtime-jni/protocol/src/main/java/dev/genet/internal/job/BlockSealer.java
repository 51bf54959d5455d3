package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Seals the blocks of one file, in their order. */
public final class BlockSealer {
  /** The name of a job's own output, and of what the owner encrypts. */
  public static final String UNNAMED = "part";

  private final BlockCipher cipher;
  private final long writer;
  private final long output;
  private long index;
  private long offset;

  /** For a file of the owner's. */
  public BlockSealer(DataKey key) {
    this(key, 0, UNNAMED);
  }

  BlockSealer(DataKey key, long writer, String outputName) {
    this.writer = writer;
    byte[] file = new byte[Block.FILE_BYTES];
    new SecureRandom().nextBytes(file);
    cipher = new BlockCipher(key, file);
    output = outputOf(key, outputName);
  }

  /** What {@link Block#output} is in the blocks of that output. */
  public static long outputOf(DataKey key, String name) {
    return ByteBuffer.wrap(key.derive("output", name.getBytes(UTF_8), 0)).getLong();
  }

  public byte[] seal(Block.Kind kind, int generation, byte[] plain, int length) {
    Block block = new Block(kind, generation, writer, output, cipher.file, index, offset, length);
    index++;
    offset += length;
    return cipher.seal(block, plain);
  }

  /** Enters the file, whose next block is to be its last. */
  void enterInto(Ledger ledger) {
    ledger.wrote(cipher.file, index);
  }
}
