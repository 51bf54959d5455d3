package dev.genet.internal.hadoop.wire;

import org.jspecify.annotations.Nullable;

/** The next part of a task's input. */
public final class Batch {
  public final Form form;
  public final byte[] bytes;

  /** Of lines, in their file. */
  public final long offset;

  /** How far the host had read before them. */
  public final float progress;

  /** The input file of all of them, if the task has several and this is a new one. */
  public final @Nullable String file;

  public final End end;

  /** The message of the exception that reading threw after them. */
  public final @Nullable String failure;

  public Batch(
      Form form,
      byte[] bytes,
      long offset,
      float progress,
      @Nullable String file,
      End end,
      @Nullable String failure) {
    this.form = form;
    this.bytes = bytes;
    this.offset = offset;
    this.progress = progress;
    this.file = file;
    this.end = end;
    this.failure = failure;
  }

  /** What the bytes are. */
  public enum Form {
    /** For each: whether it is in the group of the one before, its key, and its value. */
    RECORDS,
    /** Whole lines, as the file has them. */
    LINES,
    /** One encrypted block. */
    BLOCK
  }

  /** What comes after the bytes. */
  public enum End {
    MORE,
    FAILURE,
    NOTHING
  }
}
