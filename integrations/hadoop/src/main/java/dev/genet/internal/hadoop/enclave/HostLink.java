package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.enclave.Conduit;
import dev.genet.internal.hadoop.wire.ToEnclave;
import dev.genet.internal.hadoop.wire.ToHost;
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
import org.jspecify.annotations.Nullable;

/** A task's link to the host's feed. It holds one batch each way. */
public final class HostLink implements TaskLink {
  private final Outbox outbox;
  private final Configuration settings;
  private final Unpacker keys;
  private final Unpacker values;
  private final Map<List<String>, Counter> counters = new ConcurrentHashMap<>();
  private Cursor untrusted = new Message(0).cursor();
  private @Nullable ToEnclave upcoming;
  private @Nullable Object key;
  private @Nullable Object value;
  private @Nullable InputSplit split;
  private float progress;

  public HostLink(Conduit conduit, Configuration settings) {
    this.outbox = new Outbox(conduit);
    this.settings = settings;
    keys = new Unpacker(settings);
    values = new Unpacker(settings);
  }

  @Override
  public boolean next() throws IOException {
    outbox.sendIfDue();
    while (true) {
      ToEnclave item = peek();
      if (item == ToEnclave.END) {
        key = null;
        value = null;
        return false;
      }
      upcoming = null;
      if (item == ToEnclave.READ_FAILED) {
        throw new IOException(untrusted.getOptionalText());
      } else if (item == ToEnclave.SETTING) {
        settings.set(untrusted.getText(), untrusted.getText());
      } else {
        key = keys.read(untrusted);
        value = values.read(untrusted);
        return true;
      }
    }
  }

  @Override
  public boolean keyGoesOn() throws IOException {
    return peek() == ToEnclave.RECORD_OF_SAME_KEY;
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
      split = (InputSplit) new Unpacker(settings).read(outbox.await(ToHost.WANT_SPLIT));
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
    outbox.send(ToHost.CLOSE_NAMED_OUTPUTS);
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
    outbox.send(ToHost.STATUS, status);
  }

  @Override
  public void keepAlive() throws IOException {
    outbox.sendIfDue();
  }

  @Override
  public void flush() throws IOException {
    outbox.flush();
  }

  @Override
  public EnclaveException refuse(String reason) {
    try {
      outbox.send(ToHost.REFUSAL, reason);
      return new EnclaveException(reason);
    } catch (IOException hostHasFailedAlready) {
      return new EnclaveException(reason, hostHasFailedAlready);
    }
  }

  private ToEnclave peek() throws IOException {
    while (upcoming == null) {
      if (untrusted.remaining() == 0) {
        untrusted = outbox.awaitRecords();
      }
      ToEnclave item = ToEnclave.read(untrusted);
      if (item == ToEnclave.PROGRESS) {
        progress = Float.intBitsToFloat(untrusted.getInt());
      } else {
        upcoming = item;
      }
    }
    return upcoming;
  }
}
