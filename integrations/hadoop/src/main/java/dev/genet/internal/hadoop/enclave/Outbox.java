package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.enclave.Conduit;
import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.hadoop.wire.ToHost;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gathers what a task sends, and sends it when there is enough or it has waited long enough. */
final class Outbox {
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final Conduit conduit;
  private final Packer keys = new Packer();
  private final Packer values = new Packer();
  private final List<TaskCounter> changed = new ArrayList<>();
  private Message batch = new Message(Integer.MAX_VALUE);
  private long lastSent = System.nanoTime();

  Outbox(Conduit conduit) {
    this.conduit = conduit;
  }

  synchronized void write(
      @Nullable String output,
      @Nullable String basePath,
      @Nullable Object key,
      @Nullable Object value)
      throws IOException {
    keys.prepare(key);
    values.prepare(value);
    Refusal.blockIfSecret("The key that the task writes", keys.label() | Secrecy.labelOf(key));
    Refusal.blockIfSecret(
        "The value that the task writes", values.label() | Secrecy.labelOf(value));
    if (basePath == null) {
      ToHost.RECORD.begin(batch);
    } else {
      if (Secrecy.isOn()) {
        new Message(Integer.MAX_VALUE)
            .putText(output)
            .putText(basePath)
            .requireClean(0, "The name of the output that the task writes to");
      }
      ToHost.NAMED_RECORD.begin(batch).putText(output).putText(basePath);
    }

    keys.append(batch, key);

    values.append(batch, value);

    sendIfDue();
  }

  synchronized void send(ToHost item, String... texts) throws IOException {
    conduit.post(takeBatch(item, texts));
  }

  synchronized Cursor await(ToHost want, String... texts) throws IOException {
    return conduit.await(takeBatch(want, texts));
  }

  /** Leaves the task's output for later, since the host would write it before it answers. */
  synchronized Cursor awaitRecords() throws IOException {
    return conduit.await(ToHost.WANT_RECORDS.begin(new Message(1)));
  }

  /** Call it with this outbox's lock. */
  void remember(TaskCounter counter) {
    changed.add(counter);
  }

  synchronized void sendIfDue() throws IOException {
    if (batch.size() >= TaskHead.BATCH_BYTES || System.nanoTime() - lastSent >= PATIENCE_NANOS) {
      flush();
    }
  }

  synchronized void flush() throws IOException {
    conduit.post(takeBatch());
  }

  private Message takeBatch(ToHost last, String... texts) {
    Message taken = last.begin(takeBatch());
    for (String text : texts) {
      taken.putText(text);
    }
    taken.requireClean(0, "What the task tells its context");
    return taken;
  }

  private Message takeBatch() {
    Message taken = batch;
    changed.forEach(counter -> counter.report(taken));
    changed.clear();
    batch = new Message(Integer.MAX_VALUE);
    lastSent = System.nanoTime();
    return taken;
  }
}
