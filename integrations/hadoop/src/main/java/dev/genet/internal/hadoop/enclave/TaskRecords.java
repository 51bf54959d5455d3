package dev.genet.internal.hadoop.enclave;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records that a mapper, a combiner or a reducer reads and writes. */
interface TaskRecords extends RecordSink {
  /** Moves to the next record, if there is one. */
  boolean next() throws IOException;

  /** Whether a next record is in the group of the current one. */
  boolean keyGoesOn() throws IOException;

  @Nullable Object key();

  @Nullable Object value();
}
