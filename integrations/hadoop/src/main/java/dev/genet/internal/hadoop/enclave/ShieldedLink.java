package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.enclave.Entries;
import dev.genet.internal.hadoop.wire.Role;
import dev.genet.internal.hadoop.wire.Stages;
import dev.genet.internal.hadoop.wire.TaskHead;
import dev.genet.internal.job.BlockSealer;
import dev.genet.internal.job.SealedSettings;
import dev.genet.internal.job.Shuffle;
import dev.genet.internal.job.ShuffleReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** A link through which nothing of the data leaves in the clear, but what its owner allows. */
public final class ShieldedLink implements TaskLink, AutoCloseable {
  private static final AtomicInteger RUNNING = new AtomicInteger();

  private final HostLink host;
  private final OwnersJob job;
  private final TaskHead head;
  private final TaskSettings settings;
  private final ShieldedInput input;
  private final ShieldedOutput output;
  private final boolean countsOnHost;
  private final Map<String, LineOutput> namedOutputs = new LinkedHashMap<>();
  private final Map<List<String>, Counter> hiddenCounters = new ConcurrentHashMap<>();

  /** Call it on the thread of the task's call. */
  public ShieldedLink(HostLink host, OwnersJob job, TaskHead head, TaskSettings settings) {
    this.host = host;
    this.job = job;
    this.head = head;
    this.settings = settings;
    countsOnHost = job.allows(SealedSettings.COUNTERS);
    Stages stages = head.stages;
    input =
        head.role == Role.MAPPER
            ? new StoredInput(host, job.account, settings)
            : new ShuffledInput(host, new ShuffleReader(shuffle(), stages.partition), settings);
    if (head.role == Role.MAPPER && stages.reducer != null) {
      output =
          new ShuffledOutput(
              host,
              shuffle(),
              stages.combiner == null ? null : combinerOf(stages.combiner),
              RUNNING);
    } else if (head.writesSequenceFile) {
      output = new SequenceOutput(host, job.account);
    } else {
      output =
          new LineOutput(
              host,
              job.account,
              BlockSealer.UNNAMED,
              settings,
              block -> host.write(block, NullWritable.get()));
    }
    RUNNING.incrementAndGet();
  }

  @Override
  public boolean next() throws IOException {
    if (output.wantsRest()) {
      synchronized (this) {
        output.rest();
      }
    }
    return input.next();
  }

  @Override
  public boolean keyGoesOn() throws IOException {
    return input.keyGoesOn();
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
    if (!job.allows(SealedSettings.SPLIT)) {
      throw host.refuse(
          "The task asked for its input split, which the host can choose. To trust it, seal the setting "
              + SealedSettings.SPLIT
              + "=true. [GEN708]");
    }
    return host.split();
  }

  @Override
  public synchronized void write(@Nullable Object key, @Nullable Object value) throws IOException {
    output.write(key, value);
  }

  @Override
  public synchronized void writeNamed(
      @Nullable String name, String basePath, @Nullable Object key, @Nullable Object value)
      throws IOException {
    LineOutput file = namedOutputs.get(basePath);
    if ((file == null && !job.allowsOutput(basePath))
        || (name != null && !name.equals(basePath) && !job.allowsOutput(name))) {
      throw host.refuse(
          "The task wrote to a named output or a path that the host would see. List each in the sealed setting "
              + SealedSettings.OUTPUTS
              + ". [GEN708]");
    }
    if (file == null) {
      file =
          new LineOutput(
              host,
              job.account,
              basePath,
              settings,
              block -> host.writeNamed(name, basePath, block, NullWritable.get()));
      namedOutputs.put(basePath, file);
    }
    file.write(key, value);
  }

  @Override
  public synchronized void closeNamedOutputs() throws IOException {
    for (LineOutput file : namedOutputs.values()) {
      file.close();
    }
    namedOutputs.clear();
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
  public EnclaveException refuse(String reason) {
    return host.refuse(reason);
  }

  /** Only a task whose code has returned gives an account, without which no result passes. */
  public synchronized void finish() throws IOException {
    input.finish();
    // A combiner may write to named outputs too.
    output.rest();
    if (!namedOutputs.isEmpty()) {
      closeNamedOutputs();
    }
    output.finish();
  }

  @Override
  public void close() {
    RUNNING.decrementAndGet();
  }

  private Shuffle shuffle() {
    return new Shuffle(job.account, head.stages.partitions);
  }

  /** Hadoop, too, makes a new combiner for each run. */
  private ShuffledOutput.Combiner combinerOf(String untrustedClass) {
    Entries.Maker maker = Entries.makerOf(untrustedClass);
    return (groups, keyClass, valueClass, sink) -> {
      TaskRecords records = new CombinedRecords(this, groups, keyClass, valueClass, sink, settings);
      try {
        new TaskContext(head, Role.COMBINER, settings, this, records).run(maker.make());
      } catch (IOException | RuntimeException | Error e) {
        throw e;
      } catch (Throwable e) {
        throw new IOException(e);
      }
    };
  }
}
