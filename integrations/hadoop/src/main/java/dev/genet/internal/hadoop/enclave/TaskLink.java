package dev.genet.internal.hadoop.enclave;

import dev.genet.EnclaveException;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.InputSplit;
import org.jspecify.annotations.Nullable;

/** All that passes between a task's code and the world outside the enclave. */
public interface TaskLink extends TaskRecords {
  float progress();

  @Nullable InputSplit split() throws IOException;

  void writeNamed(
      @Nullable String output, String basePath, @Nullable Object key, @Nullable Object value)
      throws IOException;

  void closeNamedOutputs() throws IOException;

  Counter counter(String group, String name);

  void setStatus(String status) throws IOException;

  /** Lets the host know in good time that the task is alive. */
  void keepAlive() throws IOException;

  /** Fails the task whatever its code catches. The reason must hold nothing of the data. */
  EnclaveException refuse(String reason);
}
