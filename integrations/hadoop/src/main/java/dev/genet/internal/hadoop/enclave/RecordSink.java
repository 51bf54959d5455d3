package dev.genet.internal.hadoop.enclave;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Where a task's code writes its records. */
interface RecordSink {
  void write(@Nullable Object key, @Nullable Object value) throws IOException;
}
