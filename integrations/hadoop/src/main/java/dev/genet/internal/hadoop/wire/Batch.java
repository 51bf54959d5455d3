package dev.genet.internal.hadoop.wire;

import org.jspecify.annotations.Nullable;

/** The next records of a task's input. */
public final class Batch {

  /** For each: whether it is in the group of the one before, its key, and its value. */
  public final byte[] records;

  /** How far the host had read before them. */
  public final float progress;

  /** The input file of all of them, if the task has several and this is a new one. */
  public final @Nullable String file;

  public final End end;

  /** The message of the exception that reading threw after them. */
  public final @Nullable String failure;

  public Batch(
      byte[] records, float progress, @Nullable String file, End end, @Nullable String failure) {
    this.records = records;
    this.progress = progress;
    this.file = file;
    this.end = end;
    this.failure = failure;
  }

  /** What comes after the records. */
  public enum End {
    MORE,
    FAILURE,
    NOTHING
  }
}
