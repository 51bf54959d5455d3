package dev.genet.internal.hadoop.enclave;

import java.io.IOException;
import java.util.Objects;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** In the enclave this has the name of Hadoop's {@code MultipleOutputs}, which runs on the host. */
public class NamedOutputs<K, V> {
  private final TaskLink link;

  public NamedOutputs(TaskInputOutputContext<?, ?, K, V> context) {
    link = TaskSettings.linkOf(context);
  }

  public <A, B> void write(String output, A key, B value) throws IOException, InterruptedException {
    write(output, key, value, output);
  }

  public <A, B> void write(String output, A key, B value, String basePath)
      throws IOException, InterruptedException {
    link.writeNamed(Objects.requireNonNull(output), Objects.requireNonNull(basePath), key, value);
  }

  public void write(K key, V value, String basePath) throws IOException, InterruptedException {
    link.writeNamed(null, Objects.requireNonNull(basePath), key, value);
  }

  public void close() throws IOException, InterruptedException {
    link.closeNamedOutputs();
  }

  public static boolean getCountersEnabled(JobContext job) {
    return job.getConfiguration().getBoolean("mapreduce.multipleoutputs.counters", false);
  }
}
