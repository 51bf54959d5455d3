package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.hadoop.wire.ToEnclave;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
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
  private @Nullable String file;
  private @Nullable IOException failure;
  private boolean ended;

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

  Message read() throws IOException, InterruptedException {
    Message batch = new Message(Integer.MAX_VALUE);
    ToEnclave.PROGRESS.begin(batch).putInt(Float.floatToIntBits(context.getProgress()));
    long start = System.nanoTime();
    failure = null;
    int records = 0;
    do {
      ToEnclave item;
      try {
        item = advance();
      } catch (IOException e) {
        // The task meets it after the records before it, and may catch it.
        failure = e;
        return ToEnclave.READ_FAILED.begin(batch).putText(e.getMessage());
      }
      if (item == ToEnclave.END) {
        ended = true;
        return item.begin(batch);
      }
      append(item, batch);
    } while (batch.size() < TaskHead.BATCH_BYTES && !isLate(++records, start));
    return batch;
  }

  /** The clock costs as much as a record, so it is read each time that their number doubles. */
  private static boolean isLate(int records, long start) {
    return Integer.bitCount(records) == 1 && System.nanoTime() - start >= PATIENCE_NANOS;
  }

  /** Only the message of a failure to read went into the enclave. */
  void explain(Exception thrown) {
    if (failure != null) {
      thrown.addSuppressed(failure);
    }
  }

  private ToEnclave advance() throws IOException, InterruptedException {
    if (groups == null) {
      return context.nextKeyValue() ? ToEnclave.RECORD : ToEnclave.END;
    }
    boolean sameKey = restOfGroup.hasNext();
    if (!sameKey) {
      if (!groups.nextKey()) {
        return ToEnclave.END;
      }
      restOfGroup = groups.getValues().iterator();
    }
    restOfGroup.next();
    return sameKey ? ToEnclave.RECORD_OF_SAME_KEY : ToEnclave.RECORD;
  }

  private void append(ToEnclave item, Message batch) throws IOException, InterruptedException {
    String current =
        changesFile ? context.getConfiguration().get(MRJobConfig.MAP_INPUT_FILE) : null;
    if (current != null && !current.equals(file)) {
      file = current;
      ToEnclave.SETTING.begin(batch).putText(MRJobConfig.MAP_INPUT_FILE).putText(current);
    }
    Object key = context.getCurrentKey();
    Object value = context.getCurrentValue();
    keys.prepare(key);
    values.prepare(value);
    keys.append(item.begin(batch), key);
    values.append(batch, value);
  }
}
