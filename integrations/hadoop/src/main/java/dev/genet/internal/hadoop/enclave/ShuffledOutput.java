package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.job.Groups;
import dev.genet.internal.job.Shuffle;
import dev.genet.internal.job.ShuffleWriter;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Groups a shielded mapper's records, and combines them before they are encrypted. */
final class ShuffledOutput implements ShieldedOutput {
  /** Its arrays grow by doubling, and most of the heap is the mapper's. */
  private static final long ROOM_OF_ALL = Math.min(Runtime.getRuntime().maxMemory() / 16, 64 << 20);

  /** How many tasks share that room. */
  private final AtomicInteger running;

  private final Groups groups;
  private final ShuffleWriter shuffle;
  private final Serializer keys;
  private final Serializer values;
  private final @Nullable Combiner combiner;
  private volatile boolean isFull;

  /** Whether a spill has begun and not ended, so that records may be lost. */
  private boolean isSpilling;

  /** Runs the job's combiner once. */
  interface Combiner {
    void run(Groups input, String keyClass, String valueClass, RecordSink output)
        throws IOException;
  }

  ShuffledOutput(TaskLink host, Shuffle job, @Nullable Combiner combiner, AtomicInteger running) {
    this.combiner = combiner;
    this.running = running;
    groups = job.newGroups();
    BytesWritable key = new BytesWritable();
    BytesWritable value = new BytesWritable();
    shuffle =
        new ShuffleWriter(
            job,
            (sealedKey, sealedValues) -> {
              key.set(sealedKey, 0, sealedKey.length);
              value.set(sealedValues, 0, sealedValues.length);
              host.write(key, value);
            });
    keys = new Serializer(host, "key");
    values = new Serializer(host, "value");
  }

  @Override
  public void write(@Nullable Object key, @Nullable Object value) throws IOException {
    requireNoSpill();
    groups.add(keys.bytesOf(key), values.bytesOf(value));
    long room = ROOM_OF_ALL / Math.max(1, running.get());
    if (groups.exceeds(room)) {
      isFull = true;
      if (groups.exceeds(room + room / 2)) {
        rest();
      }
    }
  }

  @Override
  public boolean wantsRest() {
    return isFull;
  }

  @Override
  public void rest() throws IOException {
    requireNoSpill();
    isSpilling = true;
    if (combiner == null) {
      while (groups.next()) {
        shuffle.write(groups.key, groups.value);
      }
    } else if (!groups.isEmpty()) {
      combiner.run(
          groups,
          keys.className(),
          values.className(),
          (key, value) -> shuffle.write(keys.bytesOf(key), values.bytesOf(value)));
    }
    groups.clear();
    isFull = false;
    isSpilling = false;
  }

  @Override
  public void finish() throws IOException {
    rest();
    shuffle.close(groups, keys.className(), values.className());
  }

  private void requireNoSpill() throws IOException {
    if (isSpilling) {
      throw new IOException("The combiner has failed, or has used the mapper's context. [GEN730]");
    }
  }
}
