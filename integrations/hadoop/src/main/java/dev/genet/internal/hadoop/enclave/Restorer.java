package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.hadoop.wire.RecordInput;
import dev.genet.internal.hadoop.wire.Writables;
import dev.genet.internal.job.Span;
import java.io.DataInput;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/**
 * Makes the keys, or the values, from their decrypted bytes. It reuses its object, as Hadoop does.
 */
final class Restorer {
  /** What a name that starts with a dot leaves out. */
  private static final String USUAL_PACKAGE = "org.apache.hadoop.io";

  /** Of the next object. */
  final Span bytes;

  private final Writables writables;
  private final RecordInput input = new RecordInput();
  private @Nullable Writable last;
  private String lastClass = "";

  Restorer(Configuration settings) {
    this(settings, new Span());
  }

  Restorer(Configuration settings, Span bytes) {
    this.bytes = bytes;
    writables = new Writables(settings);
  }

  Writable restore(String className) throws IOException {
    Writable object = objectOf(className);
    input.fill(object, bytes);
    return object;
  }

  /** Reads a part of a record that was encrypted alone, which starts with the name of its class. */
  Writable restoreNamed(DataInput in) throws IOException {
    String written = in.readUTF();
    Writable object = objectOf(written.startsWith(".") ? USUAL_PACKAGE + written : written);
    object.readFields(in);
    return object;
  }

  private Writable objectOf(String className) throws IOException {
    if (last == null || !className.equals(lastClass)) {
      last = writables.make(className);
      lastClass = className;
    }
    return last;
  }
}
