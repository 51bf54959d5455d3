package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.job.Groups;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The records of a combiner that runs within a shielded map task. */
final class CombinedRecords implements TaskRecords {
  private final TaskLink task;
  private final Groups groups;
  private final String keyClass;
  private final String valueClass;
  private final RecordSink output;
  private final Restorer keys;
  private final Restorer values;
  private @Nullable Object key;
  private @Nullable Object value;

  CombinedRecords(
      TaskLink task,
      Groups groups,
      String keyClass,
      String valueClass,
      RecordSink output,
      Configuration settings) {
    this.task = task;
    this.groups = groups;
    this.keyClass = keyClass;
    this.valueClass = valueClass;
    this.output = output;
    keys = new Restorer(settings, groups.key);
    values = new Restorer(settings, groups.value);
  }

  @Override
  public boolean next() throws IOException {
    if (!groups.keyGoesOn()) {
      task.keepAlive();
    }
    boolean found = groups.next();
    key = found ? keys.restore(keyClass) : null;
    value = found ? values.restore(valueClass) : null;
    return found;
  }

  @Override
  public boolean keyGoesOn() {
    return groups.keyGoesOn();
  }

  @Override
  public @Nullable Object key() {
    return key;
  }

  @Override
  public @Nullable Object value() {
    return value;
  }

  @Override
  public void write(@Nullable Object newKey, @Nullable Object newValue) throws IOException {
    output.write(newKey, newValue);
  }
}
