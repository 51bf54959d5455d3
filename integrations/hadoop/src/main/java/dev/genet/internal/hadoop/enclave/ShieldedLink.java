package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.hadoop.wire.TaskHead;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** A link through which nothing of the data leaves in the clear, but what its owner allows. */
public final class ShieldedLink implements TaskLink {
  private final TaskLink host;
  private final OwnersJob job;
  private final ShieldedInput input;
  private final ShieldedOutput output;
  private final boolean countsOnHost;
  private final Map<List<String>, Counter> hiddenCounters = new ConcurrentHashMap<>();

  public ShieldedLink(TaskLink host, OwnersJob job, TaskHead head, Configuration settings) {
    this.host = host;
    this.job = job;
    input = new ShieldedInput(host, job, head.role, settings);
    output = new ShieldedOutput(host, job, head.destination, settings);
    countsOnHost = job.allows(OwnersJob.COUNTERS);
  }

  @Override
  public boolean next() throws IOException {
    return input.next();
  }

  @Override
  public boolean keyGoesOn() throws IOException {
    return host.keyGoesOn();
  }

  @Override
  public @Nullable Object key() {
    return input.key;
  }

  @Override
  public @Nullable Object value() {
    return input.value;
  }

  @Override
  public float progress() {
    return host.progress();
  }

  /** A mapper that emits its file's name would encrypt any key that the host chooses. */
  @Override
  public @Nullable InputSplit split() throws IOException {
    if (!job.allows(OwnersJob.SPLIT)) {
      throw host.refuse(
          "The task asked for its input split, which the host can choose. To trust it, seal the setting "
              + OwnersJob.SPLIT
              + "=true. [GEN708]");
    }
    return host.split();
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    output.write(key, value);
  }

  @Override
  public void writeNamed(
      @Nullable String name, String basePath, @Nullable Object key, @Nullable Object value)
      throws IOException {
    output.writeNamed(name, basePath, key, value);
  }

  @Override
  public void closeNamedOutputs() throws IOException {
    host.closeNamedOutputs();
  }

  @Override
  public Counter counter(String group, String name) {
    return countsOnHost
        ? host.counter(group, name)
        : hiddenCounters.computeIfAbsent(
            Arrays.asList(group, name), unknown -> new TaskCounter(null, group, name));
  }

  @Override
  public void setStatus(String status) throws IOException {
    host.keepAlive();
  }

  @Override
  public void keepAlive() throws IOException {
    host.keepAlive();
  }

  @Override
  public void flush() throws IOException {
    host.flush();
  }

  @Override
  public EnclaveException refuse(String reason) {
    return host.refuse(reason);
  }
}
