package dev.genet.internal.hadoop.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.hadoop.wire.Writables;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Encrypts keys and values, each with the name of its class; docs/formats.md gives the bytes. */
final class Envelopes {
  private static final byte[] STORED = "genet record 1".getBytes(UTF_8);
  private static final String USUAL_PACKAGE = "org.apache.hadoop.io";

  private final OwnersJob job;
  private final Writables writables;
  private final DataOutputBuffer out = new DataOutputBuffer();
  private final DataInputBuffer in = new DataInputBuffer();

  @Nullable Writable key;
  @Nullable Writable value;

  private byte[] lastSealedKey = new byte[0];
  private byte[] lastKey = new byte[0];

  Envelopes(OwnersJob job, Configuration settings) {
    this.job = job;
    writables = new Writables(settings);
  }

  byte[] sealKey(Writable plain) throws IOException {
    return job.key.encryptDeterministically(bytesOf(plain), job.name);
  }

  /** A value opens only beside its own key. */
  byte[] sealValue(Writable plain, byte[] sealedKey) throws IOException {
    return job.key.encrypt(bytesOf(plain), sealedKey);
  }

  byte[] sealRecord(Writable plainKey, Writable plainValue) throws IOException {
    return job.key.encrypt(bytesOf(plainKey, plainValue), STORED);
  }

  /** Returns whether the key is that of the pair before. */
  boolean openPair(byte[] sealedKey, byte[] sealedValue) throws IOException {
    boolean same = sealedKey.length > 0 && Arrays.equals(sealedKey, lastSealedKey);
    if (!same) {
      lastKey = job.key.decrypt(sealedKey, job.name);
      lastSealedKey = sealedKey;
    }
    in.reset(lastKey, lastKey.length);
    key = read(key);
    byte[] plain = job.key.decrypt(sealedValue, sealedKey);
    in.reset(plain, plain.length);
    value = read(value);
    return same;
  }

  void openRecord(byte[] sealed) throws IOException {
    byte[] plain = job.key.decrypt(sealed, STORED);
    in.reset(plain, plain.length);
    key = read(key);
    value = read(value);
  }

  private byte[] bytesOf(Writable... parts) throws IOException {
    out.reset();
    for (Writable part : parts) {
      String name = part.getClass().getName();
      out.writeUTF(
          name.startsWith(USUAL_PACKAGE + ".") ? name.substring(USUAL_PACKAGE.length()) : name);
      part.write(out);
    }
    return Arrays.copyOf(out.getData(), out.getLength());
  }

  /** Reuses the object before, as Hadoop does. */
  private Writable read(@Nullable Writable before) throws IOException {
    String written = in.readUTF();
    String name = written.startsWith(".") ? USUAL_PACKAGE + written : written;
    Writable part =
        before != null && before.getClass().getName().equals(name) ? before : writables.make(name);
    part.readFields(in);
    return part;
  }
}
