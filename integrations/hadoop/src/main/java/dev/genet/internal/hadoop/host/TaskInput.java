package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.jspecify.annotations.Nullable;

/** Reads a task's records into batches. */
final class TaskInput {
  /** A slow source must not keep the task from the records that it has delivered. */
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final TaskInputOutputContext<?, ?, ?, ?> context;
  private final @Nullable ReduceContext<?, ?, ?, ?> groups;
  private final boolean changesFile;
  private final Packer keys = new Packer();
  private final Packer values = new Packer();
  private Iterator<?> restOfGroup = Collections.emptyIterator();
  private @Nullable Chunk chunk;
  private @Nullable String file;
  private @Nullable IOException failure;
  private boolean ended;
  private boolean isOfSameKey;

  /**
   * Whether the context's current record is a chunk or the first of another file, and so of the
   * next batch.
   */
  private boolean isRecordLeft;

  TaskInput(Role role, TaskInputOutputContext<?, ?, ?, ?> context) {
    this.context = context;
    groups = role == Role.MAPPER ? null : (ReduceContext<?, ?, ?, ?>) context;
    changesFile =
        role == Role.MAPPER
            && ((MapContext<?, ?, ?, ?>) context).getInputSplit() instanceof CombineFileSplit;
  }

  /** Whether to read before the task asks. It may not want to go on after a failure. */
  boolean invitesReading() {
    return !ended && failure == null;
  }

  Batch read() throws IOException, InterruptedException {
    context.progress();
    float progress = context.getProgress();
    Message batch = new Message(Integer.MAX_VALUE);
    String fileBefore = file;
    Batch.End end = fill(batch);
    ended = end == Batch.End.NOTHING;
    Chunk whole = chunk;
    chunk = null;
    return new Batch(
        whole == null ? Batch.Form.RECORDS : whole.form,
        whole == null ? batch.toBytes() : whole.bytes,
        whole == null ? 0 : whole.offset,
        progress,
        Objects.equals(file, fileBefore) ? null : file,
        end,
        failure == null ? null : failure.getMessage());
  }

  byte[] split() throws IOException {
    InputSplit split = ((MapContext<?, ?, ?, ?>) context).getInputSplit();
    Message message = new Message(Integer.MAX_VALUE);
    Packer packer = new Packer();
    packer.prepare(split);
    packer.append(message, split);
    return message.toBytes();
  }

  private Batch.End fill(Message batch) throws IOException, InterruptedException {
    long start = System.nanoTime();
    failure = null;
    int records = 0;
    do {
      try {
        if (!isRecordLeft && !advance()) {
          return Batch.End.NOTHING;
        }
      } catch (IOException e) {
        // The task meets it after the records before it, and may catch it.
        failure = e;
        return Batch.End.FAILURE;
      }
      String current =
          changesFile ? context.getConfiguration().get(MRJobConfig.MAP_INPUT_FILE, file) : null;
      Object value = context.getCurrentValue();
      isRecordLeft = records > 0 && (value instanceof Chunk || !Objects.equals(current, file));
      if (isRecordLeft) {
        break;
      }
      file = current;
      if (value instanceof Chunk) {
        take((Chunk) value);
        break;
      }
      append(batch);
    } while (batch.size() < TaskHead.BATCH_BYTES && !isLate(++records, start));
    return Batch.End.MORE;
  }

  /** The enclave counts the lines of a chunk. A block counts as one record. */
  private void take(Chunk whole) {
    chunk = whole;
    if (whole.form == Batch.Form.LINES) {
      context.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(-1);
    }
  }

  /** The clock costs as much as a record, so it is read each time that their number doubles. */
  private static boolean isLate(int records, long start) {
    return Integer.bitCount(records) == 1 && System.nanoTime() - start >= PATIENCE_NANOS;
  }

  /** Only the message of a failure to read went into the enclave. */
  void explain(Throwable thrown) {
    if (failure != null) {
      thrown.addSuppressed(failure);
    }
  }

  /** Returns whether there is another record. */
  private boolean advance() throws IOException, InterruptedException {
    if (groups == null) {
      return context.nextKeyValue();
    }
    isOfSameKey = restOfGroup.hasNext();
    if (!isOfSameKey) {
      if (!groups.nextKey()) {
        return false;
      }
      restOfGroup = groups.getValues().iterator();
    }
    restOfGroup.next();
    return true;
  }

  private void append(Message batch) throws IOException, InterruptedException {
    Object key = context.getCurrentKey();
    Object value = context.getCurrentValue();
    keys.prepare(key);
    values.prepare(value);
    keys.append(batch.putBoolean(isOfSameKey), key);
    values.append(batch, value);
  }
}
