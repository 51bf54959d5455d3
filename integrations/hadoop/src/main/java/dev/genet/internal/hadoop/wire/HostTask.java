package dev.genet.internal.hadoop.wire;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * All that the enclave can have the host do with a task's context. It is a callback. Once the host
 * has failed, each method throws.
 */
public interface HostTask {
  /** Null if the host has yet to read them, so ask again. */
  @Nullable Batch read() throws IOException;

  /** The input split, as a {@link Packer} writes it. */
  byte[] split() throws IOException;

  /**
   * Also tells Hadoop that the task is alive.
   *
   * @param records for each: the base path or null, after a path the output's name or null, the
   *     key, and the value
   * @param lines how many more the task has read from chunks
   */
  void write(byte[] records, Count[] counts, long lines) throws IOException;

  void closeNamedOutputs() throws IOException;

  long valueOf(String group, String counter) throws IOException;

  void setStatus(@Nullable String status) throws IOException;

  /** Fails the task, for a reason in Genet's own words. */
  void refuse(String reason) throws IOException;
}
