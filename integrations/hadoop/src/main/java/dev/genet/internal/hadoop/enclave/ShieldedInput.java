package dev.genet.internal.hadoop.enclave;

import dev.genet.InputRejectedException;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.shield.SealedLines;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Decrypts a shielded task's records. */
final class ShieldedInput {
  private final TaskLink host;
  private final OwnersJob job;
  private final boolean isShuffled;
  private final Envelopes envelopes;
  private final LongWritable offset = new LongWritable();
  private final Text line = new Text();

  @Nullable Object key;
  @Nullable Object value;

  ShieldedInput(TaskLink host, OwnersJob job, Role role, Configuration settings) {
    this.host = host;
    this.job = job;
    isShuffled = role != Role.MAPPER;
    envelopes = new Envelopes(job, settings);
  }

  boolean next() throws IOException {
    boolean claimsSameKey = isShuffled && host.keyGoesOn();
    if (!host.next()) {
      key = null;
      value = null;
      return false;
    }
    try {
      if (isShuffled) {
        if (!envelopes.openPair(bytesOf(host.key()), bytesOf(host.value())) && claimsSameKey) {
          throw host.refuse(
              "The host put two keys into one group. Give the job no comparator. [GEN705]");
        }
      } else if (host.value() instanceof Text) {
        openLine((Text) host.value());
        return true;
      } else {
        envelopes.openRecord(bytesOf(host.key()));
      }
    } catch (InputRejectedException e) {
      throw host.refuse(
          "A record was changed, or is not encrypted with the key \""
              + SealedLines.KEY
              + "\". Make the job's input with genet encrypt. [GEN707]");
    }
    key = envelopes.key;
    value = envelopes.value;
    return true;
  }

  private void openLine(Text sealed) {
    SealedLines.Line plain = SealedLines.open(job.key, sealed.getBytes(), sealed.getLength());
    offset.set(plain.offset());
    line.set(plain.bytes, plain.textStart(), plain.textEnd() - plain.textStart());
    key = offset;
    value = line;
  }

  private static byte[] bytesOf(@Nullable Object untrusted) {
    return untrusted instanceof BytesWritable
        ? ((BytesWritable) untrusted).copyBytes()
        : new byte[0];
  }
}
