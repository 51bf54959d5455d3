package dev.genet.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/**
 * What the mappers and reducers of a job agree on; docs/formats.md describes their records. Tasks
 * that were told other classes or another number of partitions have other keys.
 */
public final class Shuffle {
  private static final int ACCOUNT_KEY_BYTES = Aes.BYTES + Integer.BYTES;

  final TaskAccount account;
  final int partitions;
  final byte[] identity;
  final AesSiv keys;
  final AesSiv values;
  private final Aes terms;
  private final byte[] term = new byte[Aes.BYTES];

  public Shuffle(TaskAccount account, int partitions) {
    this.account = account;
    this.partitions = partitions;
    identity =
        account.key.derive("shuffle", (account.job + account.stages).getBytes(UTF_8), partitions);
    keys = new AesSiv(secret(0), secret(1));
    values = new AesSiv(secret(2), secret(3));
    terms = new Aes(secret(4));
  }

  /** A table for this job's records. */
  public Groups newGroups() {
    return new Groups(ByteBuffer.wrap(secret(5)).getLong());
  }

  /** The host partitions by this too. */
  public static int partitionOf(byte[] sealedKey, int length, int partitions) {
    int at = isOfAccount(sealedKey, length) ? Aes.BYTES : 0;
    return (ByteBuffer.wrap(sealedKey).getInt(at) & Integer.MAX_VALUE) % partitions;
  }

  /** It has zeros where others have their tag, so that it sorts before them. */
  static byte[] accountKey(int partition) {
    return ByteBuffer.allocate(ACCOUNT_KEY_BYTES).putInt(Aes.BYTES, partition).array();
  }

  static boolean isOfAccount(byte[] sealedKey, int length) {
    int zeros = 0;
    while (length == ACCOUNT_KEY_BYTES && zeros < Aes.BYTES && sealedKey[zeros] == 0) {
      zeros++;
    }
    return zeros == Aes.BYTES;
  }

  /** The host sees the tag, so that is encrypted to become a term. */
  void count(byte[] sealedValues, Sum sum) {
    terms.encrypt(sealedValues, Aes.BYTES, term);
    sum.add(term, 1);
  }

  private byte[] secret(int number) {
    return account.key.derive("shuffle key", identity, number);
  }
}
