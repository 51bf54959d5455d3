package dev.genet.internal.hadoop.enclave;

import dev.genet.internal.job.ShuffleReader;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;

/** A shielded reducer's input. The enclave finds the groups itself. */
final class ShuffledInput extends ShieldedInput {
  private final ShuffleReader shuffled;
  private final Restorer keys;
  private final Restorer values;

  /** Whether the next value is the first of its key. */
  private boolean startsGroup;

  ShuffledInput(HostLink host, ShuffleReader shuffled, Configuration settings) {
    super(host);
    this.shuffled = shuffled;
    keys = new Restorer(settings, shuffled.key);
    values = new Restorer(settings, shuffled.value);
  }

  @Override
  boolean next() throws IOException {
    host.keepAlive();
    if (!hasValue()) {
      key = null;
      value = null;
      return false;
    }
    startsGroup = false;
    shuffled.nextValue();
    key = keys.restore(shuffled.keyClass());
    value = values.restore(shuffled.valueClass());
    return true;
  }

  @Override
  boolean keyGoesOn() throws IOException {
    return hasValue() && !startsGroup;
  }

  @Override
  void open() throws IOException {
    BytesWritable sealedKey = bytesOf(host.key());
    BytesWritable sealed = bytesOf(host.value());
    try {
      startsGroup =
          shuffled.add(
              sealedKey.getBytes(), sealedKey.getLength(), sealed.getBytes(), sealed.getLength());
    } catch (ShuffleReader.Mismatch e) {
      throw host.refuse(String.valueOf(e.getMessage()));
    }
  }

  @Override
  void end() throws IOException {
    try {
      shuffled.close();
    } catch (ShuffleReader.Mismatch e) {
      throw host.refuse(String.valueOf(e.getMessage()));
    }
  }

  private boolean hasValue() throws IOException {
    while (!shuffled.hasValue()) {
      if (!fetch()) {
        return false;
      }
    }
    return true;
  }
}
