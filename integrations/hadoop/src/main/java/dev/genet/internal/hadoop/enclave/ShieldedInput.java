package dev.genet.internal.hadoop.enclave;

import dev.genet.InputRejectedException;
import dev.genet.internal.job.DataKey;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/** Decrypts a shielded task's records. */
abstract class ShieldedInput {
  final HostLink host;

  @Nullable Object key;
  @Nullable Object value;

  /** Once the host has failed or cheated, the task may have missed records. */
  private boolean isSound = true;

  ShieldedInput(HostLink host) {
    this.host = host;
  }

  abstract boolean next() throws IOException;

  abstract boolean keyGoesOn() throws IOException;

  /** Takes in the host's current record, and accounts for it. */
  abstract void open() throws IOException;

  /** The host has no more. */
  void end() throws IOException {}

  /** Accounts for what the task chose not to read. The host must not choose for it. */
  final void finish() throws IOException {
    if (!isSound) {
      throw host.refuse(
          "The shielded task went on after a part of its input was lost. Mend what failed first, and run the job again. [GEN709]");
    }
    while (fetch()) {
      host.keepAlive();
    }
    end();
  }

  /** Opens the host's next record, if it has one. */
  final boolean fetch() throws IOException {
    boolean wasSound = isSound;
    isSound = false;
    boolean found = host.next();
    if (found) {
      try {
        open();
      } catch (InputRejectedException e) {
        throw host.refuse(
            "A record was changed, is of another job, or is not encrypted with the key \""
                + DataKey.NAME
                + "\". Make the job's input with genet encrypt. [GEN707]");
      }
    }
    isSound = wasSound;
    return found;
  }

  static BytesWritable bytesOf(@Nullable Object untrusted) {
    return untrusted instanceof BytesWritable ? (BytesWritable) untrusted : new BytesWritable();
  }
}
