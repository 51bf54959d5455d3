package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.wire.Count;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.mapreduce.Counter;
import org.jspecify.annotations.Nullable;

/** A counter whose changes go to the host with the next batch, or, without an outbox, nowhere. */
final class TaskCounter implements Counter {
  private final @Nullable Outbox outbox;
  private final Object lock;
  private final String group;
  private final String name;
  private long unreported;
  private boolean remembered;

  TaskCounter(@Nullable Outbox outbox, String group, String name) {
    this.outbox = outbox;
    this.lock = outbox == null ? new Object() : outbox;
    this.group = group;
    this.name = name;
  }

  @Override
  public void increment(long by) {
    synchronized (lock) {
      unreported += by;
      if (!remembered && outbox != null) {
        remembered = true;
        outbox.remember(this);
      }
    }
  }

  /** Hadoop and the task's other parts count too, so only the host has the sum. */
  @Override
  public long getValue() {
    synchronized (lock) {
      try {
        if (outbox == null) {
          return unreported;
        }
        outbox.flush();
        return outbox.ask(host -> host.valueOf(group, name));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @Override
  public void setValue(long value) {
    synchronized (lock) {
      increment(value - getValue());
    }
  }

  Count unreported() {
    if (Secrecy.isOn()) {
      new Message(Integer.MAX_VALUE)
          .putText(group)
          .putText(name)
          .putLong(unreported)
          .requireClean(0, "The name or the value of a counter");
    }
    return new Count(group, name, unreported);
  }

  void reported() {
    unreported = 0;
    remembered = false;
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getDisplayName() {
    return name;
  }

  @Override
  public Counter getUnderlyingCounter() {
    return this;
  }

  @Override
  @SuppressWarnings("deprecation")
  public void setDisplayName(String displayName) {
    throw onHost();
  }

  @Override
  public void write(DataOutput out) {
    throw onHost();
  }

  @Override
  public void readFields(DataInput in) {
    throw onHost();
  }

  private static EnclaveException onHost() {
    return new EnclaveException(
        "A counter lives on the host. In the enclave, only read and change its value. [GEN704]");
  }
}
