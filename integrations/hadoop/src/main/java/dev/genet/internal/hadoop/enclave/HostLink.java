package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.hadoop.wire.Unpacker;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** A task's link to the host. It holds one batch each way. */
public final class HostLink implements TaskLink {

  private final Outbox outbox;
  private final Configuration settings;
  private final Unpacker keys;
  private final Unpacker values;
  private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();
  private Cursor untrusted = new Message(0).cursor();
  private Batch.End end = Batch.End.MORE;
  private final LineInput lines = new LineInput();
  private byte @Nullable [] comingBlock;
  private byte @Nullable [] block;
  private @Nullable String failure;
  private @Nullable String nextFile;
  private boolean isGroupKnown;
  private boolean isOfSameKey;
  private @Nullable Object key;
  private @Nullable Object value;
  private @Nullable InputSplit split;
  private float progress;

  public HostLink(HostTask host, Configuration settings) {

    this.outbox = new Outbox(host);
    this.settings = settings;
    keys = new Unpacker(settings);
    values = new Unpacker(settings);
  }

  @Override
  public boolean next() throws IOException {
    outbox.sendIfDue();
    if (!hasRecord()) {
      if (end == Batch.End.FAILURE) {
        end = Batch.End.MORE;
        throw new IOException(failure);
      }
      key = null;
      value = null;
      return false;
    }
    if (nextFile != null) {
      settings.set(MRJobConfig.MAP_INPUT_FILE, nextFile);
      nextFile = null;
    }
    isGroupKnown = false;
    block = comingBlock;
    comingBlock = null;
    if (lines.hasNext()) {
      lines.next();
      outbox.linesRead++;
      key = lines.offset;
      value = lines.line;
    } else {
      key = block != null ? null : keys.read(untrusted);
      value = block != null ? null : values.read(untrusted);
    }
    return true;
  }

  /** The current record, if it is an encrypted block. It then has no key or value. */
  byte @Nullable [] block() {
    return block;
  }

  @Override
  public boolean keyGoesOn() throws IOException {
    return hasRecord() && isOfSameKey;
  }

  @Override
  public @Nullable Object key() {
    return key;
  }

  @Override
  public @Nullable Object value() {
    return value;
  }

  @Override
  public float progress() {
    return progress;
  }

  @Override
  public @Nullable InputSplit split() throws IOException {
    if (split == null) {
      split =
          (InputSplit) new Unpacker(settings).read(Unpacker.cursorOf(outbox.ask(HostTask::split)));
    }
    return split;
  }

  @Override
  public void write(@Nullable Object newKey, @Nullable Object newValue) throws IOException {
    outbox.write(null, null, newKey, newValue);
  }

  @Override
  public void writeNamed(
      @Nullable String output, String basePath, @Nullable Object newKey, @Nullable Object newValue)
      throws IOException {
    outbox.write(output, basePath, newKey, newValue);
  }

  @Override
  public void closeNamedOutputs() throws IOException {
    outbox.flush();
    outbox.tell(HostTask::closeNamedOutputs);
  }

  @Override
  public Counter counter(String group, String name) {
    return counters.computeIfAbsent(
        Arrays.asList(group, name),
        unknown -> {
          Counter counter = new TaskCounter(outbox, group, name);
          // Asking for a counter is enough to have the job list it.
          counter.increment(0);
          return counter;
        });
  }

  @Override
  public void setStatus(String status) throws IOException {
    outbox.tell(host -> host.setStatus(status));
    outbox.sendIfDue();
  }

  @Override
  public void keepAlive() throws IOException {
    outbox.sendIfDue();
  }

  public void flush() throws IOException {
    outbox.flush();
  }

  @Override
  public EnclaveException refuse(String reason) {
    try {
      outbox.refuse(reason);
      return new EnclaveException(reason);
    } catch (IOException hostHasFailedAlready) {
      return new EnclaveException(reason, hostHasFailedAlready);
    }
  }

  /** Moves up to the key of the next record, if one comes before the end or a failure. */
  private boolean hasRecord() throws IOException {
    while (!isGroupKnown) {
      if (lines.hasNext() || comingBlock != null) {
        isOfSameKey = false;
        isGroupKnown = true;
      } else if (untrusted.remaining() > 0) {
        isOfSameKey = untrusted.getBoolean();
        isGroupKnown = true;
      } else if (end != Batch.End.MORE) {
        return false;
      } else {
        Batch batch = outbox.awaitRecords();
        if (batch.form == Batch.Form.LINES) {
          lines.reset(batch.bytes, 0, batch.offset);
        } else if (batch.form == Batch.Form.BLOCK) {
          comingBlock = batch.bytes;
        } else {
          untrusted = Unpacker.cursorOf(batch.bytes);
        }
        progress = batch.progress;
        nextFile = batch.file;
        end = batch.end;
        failure = batch.failure;
      }
    }
    return true;
  }
}
