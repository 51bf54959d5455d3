package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.job.Block;
import dev.genet.internal.job.ItemReader;
import dev.genet.internal.job.LoneRecords;
import dev.genet.internal.job.Span;
import dev.genet.internal.job.TaskAccount;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A shielded mapper's input: blocks, or lines and records that are encrypted one by one. */
final class StoredInput extends ShieldedInput {
  private final TaskAccount account;
  private final LineInput lines = new LineInput();
  private final ItemReader records = new ItemReader();
  private final Span item = new Span();
  private final Restorer keys;
  private final Restorer values;
  private String keyClass = "";
  private String valueClass = "";
  private byte @Nullable [] loneRecord;

  StoredInput(HostLink host, TaskAccount account, Configuration settings) {
    super(host);
    this.account = account;
    keys = new Restorer(settings);
    values = new Restorer(settings);
  }

  @Override
  boolean next() throws IOException {
    host.keepAlive();
    do {
      if (lines.hasNext()) {
        lines.next();
        key = lines.offset;
        value = lines.line;
        return true;
      } else if (records.hasNext()) {
        records.next(keys.bytes);
        records.next(values.bytes);
        key = keys.restore(keyClass);
        value = values.restore(valueClass);
        return true;
      } else if (loneRecord != null) {
        DataInput in = new DataInputStream(new ByteArrayInputStream(loneRecord));
        loneRecord = null;
        key = keys.restoreNamed(in);
        value = values.restoreNamed(in);
        return true;
      }
    } while (fetch());
    key = null;
    value = null;
    return false;
  }

  @Override
  boolean keyGoesOn() {
    return false;
  }

  @Override
  void open() {
    byte[] untrusted = host.block();
    if (untrusted != null) {
      openBlock(untrusted);
    } else if (host.value() instanceof Text) {
      Text sealed = (Text) host.value();
      long offset = LoneRecords.openLine(account.key, sealed.getBytes(), sealed.getLength(), item);
      lines.reset(item.bytes, item.start, offset);
      account.readUncountable();
    } else {
      openKeyOfSequenceFile(bytesOf(host.key()).copyBytes());
    }
  }

  private void openKeyOfSequenceFile(byte[] untrusted) {
    if (Block.startsAt(untrusted, 0, untrusted.length)) {
      openBlock(untrusted);
    } else {
      loneRecord = LoneRecords.openRecord(account.key, untrusted);
      account.readUncountable();
    }
  }

  private void openBlock(byte[] untrusted) {
    Block block = Block.parse(untrusted);
    byte[] plain = account.open(untrusted, block);
    if (block.kind == Block.Kind.LINES) {
      lines.reset(plain, 0, block.offset);
    } else if (block.kind == Block.Kind.RECORDS) {
      records.reset(plain);
      keyClass = records.nextName();
      valueClass = records.nextName();
    }
  }
}
