package dev.genet.internal.hadoop.host;

import dev.genet.internal.hadoop.wire.Count;
import dev.genet.internal.hadoop.wire.Unpacker;
import dev.genet.internal.wire.Cursor;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.jspecify.annotations.Nullable;

/** Does to a task's real context what the enclave's code did to the stand-in. */
final class TaskOutput {
  private final TaskInputOutputContext<?, ?, @Nullable Object, @Nullable Object> context;
  private final Unpacker keys;
  private final Unpacker values;
  private @Nullable MultipleOutputs<@Nullable Object, @Nullable Object> namedOutputs;

  @SuppressWarnings("unchecked")
  TaskOutput(TaskInputOutputContext<?, ?, ?, ?> context) {
    this.context = (TaskInputOutputContext<?, ?, @Nullable Object, @Nullable Object>) context;
    keys = new Unpacker(context.getConfiguration());
    values = new Unpacker(context.getConfiguration());
  }

  void write(byte[] records, Count[] counts, long lines) throws IOException, InterruptedException {
    context.progress();
    if (lines != 0) {
      context.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(lines);
    }
    Cursor batch = Unpacker.cursorOf(records);
    while (batch.remaining() > 0) {
      String basePath = batch.getOptionalText();
      if (basePath == null) {
        context.write(keys.read(batch), values.read(batch));
      } else {
        writeNamed(batch.getOptionalText(), basePath, keys.read(batch), values.read(batch));
      }
    }
    for (Count count : counts) {
      context.getCounter(count.group, count.name).increment(count.amount);
    }
  }

  void closeNamedOutputs() throws IOException, InterruptedException {
    if (namedOutputs != null) {
      namedOutputs.close();
      namedOutputs = null;
    }
  }

  long valueOf(String group, String counter) {
    return context.getCounter(group, counter).getValue();
  }

  void setStatus(@Nullable String status) {
    context.progress();
    context.setStatus(status);
  }

  private void writeNamed(
      @Nullable String output, String basePath, @Nullable Object key, @Nullable Object value)
      throws IOException, InterruptedException {
    if (namedOutputs == null) {
      namedOutputs = new MultipleOutputs<>(context);
    }
    if (output == null) {
      namedOutputs.write(key, value, basePath);
    } else {
      namedOutputs.write(output, key, value, basePath);
    }
  }
}
