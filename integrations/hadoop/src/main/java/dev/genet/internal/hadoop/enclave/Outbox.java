package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.enclave.Pings;
import dev.genet.internal.hadoop.wire.Batch;
import dev.genet.internal.hadoop.wire.Count;
import dev.genet.internal.hadoop.wire.HostTask;
import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers what a task sends, and sends it when there is enough or it has waited up to a second. */
final class Outbox {

  private final HostTask host;
  private final Packer keys = new Packer();
  private final Packer values = new Packer();
  private final List<TaskCounter> changed = new ArrayList<>();
  private final Message batch = new Message(Integer.MAX_VALUE);
  private volatile int pingsWhenSent = Pings.count();
  private boolean isTransferOpen;

  /** Hadoop's counter of input records has only the chunks. The thread that reads adds to it. */
  long linesRead;

  private long linesReported;

  interface Question<T> {
    T putTo(HostTask host) throws IOException;
  }

  interface Order {
    void giveTo(HostTask host) throws IOException;
  }

  Outbox(HostTask host) {
    this.host = host;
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
      batch.putText(null);
    } else {
      if (Secrecy.isOn()) {
        new Message(Integer.MAX_VALUE)
            .putText(output)
            .putText(basePath)
            .requireClean(0, "The name of the output that the task writes to");
      }
      batch.putText(basePath).putText(output);
    }

    keys.append(batch, key);

    values.append(batch, value);
    if (batch.size() >= TaskHead.BATCH_BYTES) {
      flush();
    } else {
      sendIfDue();
    }
  }

  synchronized <T> T ask(Question<T> question) throws IOException {
    beginTransfer();
    T answer = question.putTo(host);
    isTransferOpen = false;
    return answer;
  }

  synchronized void tell(Order order) throws IOException {
    beginTransfer();
    order.giveTo(host);
    isTransferOpen = false;
  }

  /** Nothing is sent after it, whatever the host answers. */
  synchronized void refuse(String reason) throws IOException {
    isTransferOpen = true;
    host.refuse(reason);
  }

  /** Leaves the task's output for later, since the host would write it before it answers. */
  synchronized Batch awaitRecords() throws IOException {
    beginTransfer();
    Batch untrusted;
    do {
      untrusted = host.read();
    } while (untrusted == null);
    isTransferOpen = false;
    return untrusted;
  }

  /** Call it with this outbox's lock. */
  void remember(TaskCounter counter) {
    changed.add(counter);
  }

  void sendIfDue() throws IOException {
    if (Pings.count() != pingsWhenSent) {
      flush();
    }
  }

  synchronized void flush() throws IOException {
    Count[] counts = new Count[changed.size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = changed.get(i).unreported();
    }
    beginTransfer();
    long lines = linesRead;
    host.write(batch.toBytes(), counts, lines - linesReported);
    linesReported = lines;
    changed.forEach(TaskCounter::reported);
    changed.clear();
    batch.clear();
    pingsWhenSent = Pings.count();
    isTransferOpen = false;
  }

  /** A task that catches the failure of a transfer must not go on without those records. */
  private void beginTransfer() throws IOException {
    if (isTransferOpen) {
      throw new IOException("An earlier exchange with the host has failed. [GEN730]");
    }
    isTransferOpen = true;
  }
}
