package dev.genet.internal.enclave;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.genet.internal.shield.Redaction;
import dev.genet.internal.shield.Sealer;
import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Secrecy;
import org.jspecify.annotations.Nullable;

/** The enclave's process, as the launcher set it up. */
final class OwnProcess implements Sealer.Keys {
  /** As in descriptors.h. */
  static final int MEMORY = 3;

  static final int BELL_IN = 4;
  static final int BELL_OUT = 5;

  /** Made in advance: when it is needed, there is no room for it. */
  private static final byte[] OUT_OF_MEMORY =
      "It ran out of memory (java.lang.OutOfMemoryError). Raise <Jvm heap=\"...\"/> in genet.xml. [GEN651]"
          .getBytes(UTF_8);

  static {
    System.load(System.getProperty("java.home") + "/genet/libgenet.so");
  }

  /** Forces the native library to load. */
  static void prepare() {}

  static void die(String reason) {
    byte[] bytes = reason.getBytes(UTF_8);
    die(
        Secrecy.labelOf(bytes, 0, bytes.length) == 0
            ? bytes
            : "Its runtime failed, for a reason that is secret. [GEN653]".getBytes(UTF_8));
  }

  static void die(Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      die(OUT_OF_MEMORY);
    }
    die("Its runtime failed with " + Redaction.describe(cause) + ". [GEN653]");
  }

  private static native void die(byte[] reason);

  /** Works until Java first reads the environment, of which it keeps a copy. */
  static void setVariable(String name, String value) {
    putVariable((name + '=' + value).getBytes(UTF_8));
  }

  private static native void putVariable(byte[] assignment);

  /** Leads the descriptors of standard output and error into a pipe, and returns its other end. */
  static native int divertOutput();

  /** Drops some of what was written to that pipe. Returns false if no more can come. */
  static native boolean dropOutput(int pipe);

  static Backend ownBackend() {
    return Backend.values()[backend()];
  }

  private static native int backend();

  /** The name of the provisioned key that the next encrypted mount needs, or null. */
  static native @Nullable String awaitedKey();

  /** Ends the process if that mount was made with another key. */
  static native void unlockMount(byte[] key);

  @Override
  public native void keyRequest(byte[] target);

  @Override
  public native @Nullable String sealingKey(byte[] untrustedRequest, byte[] target);
}
