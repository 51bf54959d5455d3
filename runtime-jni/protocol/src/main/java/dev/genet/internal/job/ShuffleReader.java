package dev.genet.internal.job;

import dev.genet.InputRejectedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;

/**
 * Decrypts a reducer's records, and checks them against the mappers' accounts. Whatever is wrong
 * throws a {@link Mismatch}, or an {@link InputRejectedException} if it is not authentic.
 */
public final class ShuffleReader {
  public final Span key = new Span();
  public final Span value = new Span();

  private final Shuffle shuffle;
  private final int partition;
  private final Sum announced = new Sum();
  private final Sum read = new Sum();
  private final Sum emittedKeys = new Sum();
  private final Ledger ofMappers;
  private final ItemReader run = new ItemReader();
  private String keyClass = "";
  private String valueClass = "";
  private byte[] sealedKey = new byte[0];
  private byte[] keyTag = new byte[0];

  /** Authentic records are not the ones that the reducer should get. The message holds no data. */
  public static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Mismatch(String message) {
      super(message);
    }
  }

  public ShuffleReader(Shuffle shuffle, int partition) {
    this.shuffle = shuffle;
    this.partition = partition;
    ofMappers = new Ledger(shuffle.account.key);
  }

  public String keyClass() {
    return keyClass;
  }

  public String valueClass() {
    return valueClass;
  }

  /** Takes the host's next record, when no value is left. Returns whether a new key starts. */
  public boolean add(byte[] untrustedKey, int keyLength, byte[] untrustedValues, int valuesLength)
      throws IOException {
    if (Shuffle.isOfAccount(untrustedKey, keyLength) && sealedKey.length == 0) {
      addAccount(shuffle.values.open(untrustedValues, valuesLength, Shuffle.accountKey(partition)));
      return false;
    }
    int order = compareToLastKey(untrustedKey, keyLength);
    if (order != 0 || sealedKey.length == 0) {
      key.set(shuffle.keys.open(untrustedKey, keyLength));
      // Or a key's values could fall into two groups.
      if (order < 0
          || Shuffle.partitionOf(untrustedKey, keyLength, shuffle.partitions) != partition) {
        throw new Mismatch(
            "The host gave a reducer a key out of order, or one of another reducer. Run the job again. [GEN709]");
      }
      sealedKey = Arrays.copyOf(untrustedKey, keyLength);
      keyTag = Arrays.copyOf(untrustedKey, Aes.BYTES);
    }
    run.reset(shuffle.values.open(untrustedValues, valuesLength, keyTag));
    if (keyClass.isEmpty()) {
      throw miscounted();
    }
    shuffle.count(untrustedValues, read);
    // Its serial number.
    run.next(value);
    return order != 0;
  }

  public boolean hasValue() {
    return run.hasNext();
  }

  public void nextValue() {
    run.next(value);
  }

  /**
   * After the last record. All reducers link up only if they saw the same mappers emit the same
   * keys, and just the last hands on what those read.
   */
  public void close() throws IOException {
    if (!read.isSameAs(announced)) {
      throw miscounted();
    }
    ByteArrayOutputStream view = new ByteArrayOutputStream();
    view.write(shuffle.identity);
    emittedKeys.writeTo(new DataOutputStream(view));
    view.write(ofMappers.toBytes());
    boolean isLast = partition == shuffle.partitions - 1;
    shuffle.account.ledger.link("partition", view.toByteArray(), partition, isLast);
    if (isLast) {
      shuffle.account.ledger.add(ofMappers);
    }
  }

  private void addAccount(byte[] authentic) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(authentic));
    announced.addFrom(in);
    emittedKeys.addFrom(in);
    keyClass = agreed(keyClass, in.readUTF());
    valueClass = agreed(valueClass, in.readUTF());
    ofMappers.addFrom(in);
    shuffle.account.readDataOf(ofMappers.generation());
  }

  private static String agreed(String known, String theirs) {
    if (!known.isEmpty() && !theirs.isEmpty() && !known.equals(theirs)) {
      throw new Mismatch(
          "Two map tasks wrote keys or values of different classes. Write one class of each. [GEN706]");
    }
    return known.isEmpty() ? theirs : known;
  }

  /** As the host is to sort them. */
  private int compareToLastKey(byte[] untrusted, int length) {
    for (int i = 0; i < Math.min(length, sealedKey.length); i++) {
      if (untrusted[i] != sealedKey[i]) {
        return (untrusted[i] & 0xff) - (sealedKey[i] & 0xff);
      }
    }
    return length - sealedKey.length;
  }

  private static Mismatch miscounted() {
    return new Mismatch(
        "The host dropped or repeated shuffled records. Run the job again. [GEN709]");
  }
}
