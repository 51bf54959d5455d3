package dev.genet.internal.hadoop.host;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.ToHost;
import dev.genet.internal.hadoop.wire.Unpacker;
import dev.genet.internal.host.Feed;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.jspecify.annotations.Nullable;

/** Does to a task's real context what the enclave's code did to the stand-in. */
final class TaskFeed implements Feed {
  private final TaskInputOutputContext<?, ?, @Nullable Object, @Nullable Object> context;
  private final TaskInput input;
  private final Unpacker keys;
  private final Unpacker values;
  private @Nullable MultipleOutputs<@Nullable Object, @Nullable Object> namedOutputs;
  private @Nullable Message records;
  private @Nullable Message answer;
  private boolean reading;

  @SuppressWarnings("unchecked")
  TaskFeed(TaskInputOutputContext<?, ?, ?, ?> context, TaskInput input) {
    this.context = (TaskInputOutputContext<?, ?, @Nullable Object, @Nullable Object>) context;
    this.input = input;
    keys = new Unpacker(context.getConfiguration());
    values = new Unpacker(context.getConfiguration());
  }

  @Override
  public void take(Cursor batch) throws IOException, InterruptedException {
    context.progress();
    while (batch.remaining() > 0) {
      replay(ToHost.read(batch), batch);
    }
  }

  @Override
  public Message next() {
    Message next = Objects.requireNonNull(answer);
    answer = null;
    return next;
  }

  @Override
  public void readAhead() throws IOException, InterruptedException {
    if (reading && records == null && input.invitesReading()) {
      records = input.read();
    }
  }

  private void replay(ToHost item, Cursor batch) throws IOException, InterruptedException {
    switch (item) {
      case RECORD:
        context.write(keys.read(batch), values.read(batch));
        break;
      case NAMED_RECORD:
        writeNamed(batch.getOptionalText(), batch.getText(), keys.read(batch), values.read(batch));
        break;
      case CLOSE_NAMED_OUTPUTS:
        if (namedOutputs != null) {
          namedOutputs.close();
          namedOutputs = null;
        }
        break;
      case COUNT:
        context.getCounter(batch.getText(), batch.getText()).increment(batch.getLong());
        break;
      case STATUS:
        context.setStatus(batch.getOptionalText());
        break;
      case REFUSAL:
        throw new EnclaveException(batch.getText());
      case WANT_RECORDS:
        answer = records != null ? records : input.read();
        records = null;
        reading = true;
        break;
      case WANT_SPLIT:
        answer = split();
        break;
      case WANT_COUNT:
        answer =
            new Message(Long.BYTES)
                .putLong(context.getCounter(batch.getText(), batch.getText()).getValue());
        break;
    }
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

  private Message split() throws IOException {
    InputSplit split = ((MapContext<?, ?, ?, ?>) context).getInputSplit();
    Message message = new Message(Integer.MAX_VALUE);
    Packer packer = new Packer();
    packer.prepare(split);
    packer.append(message, split);
    return message;
  }
}
