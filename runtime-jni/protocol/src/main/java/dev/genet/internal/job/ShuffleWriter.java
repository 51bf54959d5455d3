package dev.genet.internal.job;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.Arrays;

/** Encrypts what a mapper shuffles. Values that follow one another under a key go as one run. */
public final class ShuffleWriter {
  private static final int RUN_BYTES = 32 << 10;

  private final Shuffle shuffle;
  private final Sink sink;
  private final Sum[] written;
  private final Items run = new Items();

  /** Keeps equal runs from looking equal. */
  private final ByteBuffer serial = ByteBuffer.allocate(Long.BYTES);

  private final Span serialBytes = new Span().set(serial.array());
  private byte[] key = new byte[64];
  private int keyLength;

  /** Gets each record for the host to sort. */
  public interface Sink {
    void accept(byte[] sealedKey, byte[] sealedValues) throws IOException;
  }

  public ShuffleWriter(Shuffle shuffle, Sink sink) {
    this.shuffle = shuffle;
    this.sink = sink;
    written = new Sum[shuffle.partitions];
    for (int i = 0; i < written.length; i++) {
      written[i] = new Sum();
    }
    new SecureRandom().nextBytes(serial.array());
  }

  public void write(Span newKey, Span value) throws IOException {
    if (!run.exceeds(0) || run.exceeds(RUN_BYTES) || !newKey.equalsBytes(key, 0, keyLength)) {
      endRun();
      keyLength = newKey.length;
      key = keyLength > key.length ? Arrays.copyOf(key, keyLength) : key;
      System.arraycopy(newKey.bytes, newKey.start, key, 0, keyLength);
      serial.putLong(0, serial.getLong(0) + 1);
      run.add(serialBytes);
    }
    run.add(value);
  }

  /**
   * Sends each reducer the mapper's account. It travels with the records, so a reducer gets that of
   * whichever attempt it reads.
   *
   * @param emitted has had all of the mapper's records
   * @param keyClass empty if there were none, like {@code valueClass}
   */
  public void close(Groups emitted, String keyClass, String valueClass) throws IOException {
    endRun();
    byte[] ledger = shuffle.account.close();
    byte[] keys = shuffle.account.key.derive("keys", shuffle.identity, emitted.fingerprint());
    for (int partition = 0; partition < written.length; partition++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(bytes);
      written[partition].writeTo(out);
      out.write(keys, 0, Aes.BYTES);
      out.writeUTF(keyClass);
      out.writeUTF(valueClass);
      out.write(ledger);
      byte[] accountKey = Shuffle.accountKey(partition);
      sink.accept(
          accountKey, shuffle.values.seal(bytes.toByteArray(), 0, bytes.size(), accountKey));
    }
  }

  private void endRun() throws IOException {
    if (run.exceeds(0)) {
      byte[] sealedKey = shuffle.keys.seal(key, 0, keyLength);
      byte[] sealed =
          shuffle.values.seal(run.bytes(), 0, run.size(), Arrays.copyOf(sealedKey, Aes.BYTES));
      run.clear();
      shuffle.count(
          sealed, written[Shuffle.partitionOf(sealedKey, sealedKey.length, written.length)]);
      sink.accept(sealedKey, sealed);
    }
  }
}
