package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.hadoop.wire.Packer;
import dev.genet.internal.hadoop.wire.RecordOutput;
import dev.genet.internal.job.Span;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Gives the bytes of a shielded task's keys, or of its values. Hadoop wants one class of each. */
final class Serializer {
  private final TaskLink host;
  private final String part;
  private final RecordOutput buffer = new RecordOutput();
  private final Span bytes = new Span();
  private @Nullable Class<?> type;

  /** {@code part} is "key" or "value". */
  Serializer(TaskLink host, String part) {
    this.host = host;
    this.part = part;
  }

  /** Empty before the first object. */
  String className() {
    return type == null ? "" : type.getName();
  }

  /** They last until the next call. */
  Span bytesOf(@Nullable Object object) throws IOException {
    if (!(object instanceof Writable)) {
      String obstacle = Packer.obstacleTo(object);
      throw host.refuse(
          obstacle != null ? obstacle : "The task wrote null. Write NullWritable.get(). [GEN706]");
    } else if (type == null) {
      type = object.getClass();
    } else if (type != object.getClass()) {
      throw host.refuse(
          "The task wrote a "
              + part
              + " of another class than "
              + className()
              + ". Write one class of each. [GEN706]");
    }
    buffer.reset();
    ((Writable) object).write(buffer);
    return bytes.set(buffer.bytes(), 0, buffer.size());
  }
}
