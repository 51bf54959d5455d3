package dev.genet.internal.hadoop.wire;

import org.jspecify.annotations.Nullable;

/** What the host says of a task's job. The shield records it for the data's owner. */
public final class Stages {
  // The entry classes. A job without reduce tasks has only the first.
  public final @Nullable String mapper;
  public final @Nullable String combiner;
  public final @Nullable String reducer;

  /** How many reduce tasks there are. */
  public final int partitions;

  /** The number of this task, if it is one of those. */
  public final int partition;

  public Stages(
      @Nullable String mapper,
      @Nullable String combiner,
      @Nullable String reducer,
      int partitions,
      int partition) {
    this.mapper = mapper;
    this.combiner = combiner;
    this.reducer = reducer;
    this.partitions = partitions;
    this.partition = partition;
  }
}
