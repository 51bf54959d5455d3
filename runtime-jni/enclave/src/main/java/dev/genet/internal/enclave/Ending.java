package dev.genet.internal.enclave;

import dev.genet.internal.base.Watch;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Message;

/**
 * Runs the application's shutdown hooks when the host says so. They may print, or call the host, so
 * the control lane's thread must not wait for them.
 */
final class Ending extends Thread {
  private final Lane control;
  private final boolean exits;

  private Ending(Lane control, boolean exits) {
    super("genet-ending");
    this.control = control;
    this.exits = exits;
    setDaemon(true);
  }

  static void exitOnRequest(Lane control) throws ChannelClosedException {
    if (tellOfHooks(control)) {
      new Ending(control, true).start();
    } else {
      exit();
    }
  }

  /** The enclave goes on serving, since the host's own hooks may still call it. */
  static void runHooks(Lane control) throws ChannelClosedException {
    try {
      new Ending(control, false).start();
    } catch (OutOfMemoryError noThread) {
      control.post(Signal.RUN_HOOKS, new Message(0));
    }
  }

  /** For where no reply can carry the flag. Returns whether there are any. */
  static boolean tellOfHooks(Lane control) throws ChannelClosedException {
    boolean any = Watch.hasShutdownHooks();
    if (any) {
      control.post(Signal.HAS_HOOKS, new Message(0));
    }
    return any;
  }

  @Override
  public void run() {
    if (exits) {
      exit();
    }
    try {
      runShutdownHooks();
      control.post(Signal.RUN_HOOKS, new Message(0));
    } catch (ChannelClosedException hostGone) {
      // The main thread ends the enclave.
    } catch (RuntimeException | Error e) {
      // The host would wait for ever.
      OwnProcess.die(e);
    }
  }

  /** As {@code System.exit}, which from Java 21 on needs all of logging. */
  static void exit() {
    runShutdownHooks();
    Runtime.getRuntime().halt(0);
  }

  /** As the JVM does after its last thread, and at most once. */
  private static native void runShutdownHooks();
}
