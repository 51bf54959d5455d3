package dev.genet.internal.hadoop.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.Items;
import dev.genet.internal.job.Span;
import dev.genet.internal.job.TaskAccount;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/** Writes a sequence file, whose keys are blocks of records. */
final class SequenceOutput implements ShieldedOutput {
  private final TaskLink host;
  private final TaskAccount account;
  private final BlockSealer file;
  private final Serializer keys;
  private final Serializer values;
  private final Items records = new Items();

  SequenceOutput(TaskLink host, TaskAccount account) {
    this.host = host;
    this.account = account;
    file = account.newFile(BlockSealer.UNNAMED);
    keys = new Serializer(host, "key");
    values = new Serializer(host, "value");
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    Span keyBytes = keys.bytesOf(key);
    Span valueBytes = values.bytesOf(value);
    if (!records.exceeds(0)) {
      records.add(new Span().set(keys.className().getBytes(UTF_8)));
      records.add(new Span().set(values.className().getBytes(UTF_8)));
    }
    records.add(keyBytes);
    records.add(valueBytes);
    if (records.exceeds(Block.MOST_BYTES)) {
      throw host.refuse("A record is larger than 63 MB. Break it into smaller ones. [GEN831]");
    } else if (records.exceeds(Block.USUAL_BYTES)) {
      sendRecords();
    }
  }

  @Override
  public void finish() throws IOException {
    if (records.exceeds(0)) {
      sendRecords();
    }
    send(account.endWithLedger(file));
  }

  private void sendRecords() throws IOException {
    byte[] block = account.seal(file, Block.Kind.RECORDS, records.bytes(), records.size());
    records.clear();
    send(block);
  }

  private void send(byte[] block) throws IOException {
    host.write(new BytesWritable(block), NullWritable.get());
  }
}
