package dev.genet.internal.job;

import dev.genet.InputRejectedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Opens blocks of any files, and enters each into a ledger. */
public final class BlockOpener {
  private final DataKey key;
  private final Ledger ledger;
  private @Nullable BlockCipher cipher;

  public BlockOpener(DataKey key, Ledger ledger) {
    this.key = key;
    this.ledger = ledger;
  }

  /**
   * Returns the contents of the block, which was parsed from these bytes.
   *
   * @throws InputRejectedException unless this key sealed exactly these
   */
  public byte[] open(byte[] untrusted, Block block) {
    if (cipher == null || !Arrays.equals(cipher.file, block.file)) {
      cipher = new BlockCipher(key, block.file);
    }
    byte[] plain = cipher.open(untrusted, block);
    ledger.read(block);
    if (block.kind == Block.Kind.END && block.length > 0) {
      ledger.add(Ledger.of(key, plain));
    }
    return plain;
  }
}
