package dev.genet.internal.host;

import dev.genet.internal.codec.JdkCodecs;

/**
 * Runs the static initializers of the classes that calls use on threads with fresh stacks. One that
 * failed on a caller's exhausted stack would fail every later call as well.
 */
final class Initializers {
  /** All but the families of codecs, which cost too much to load before they are needed. */
  private static final String CLASSES =
      "host.Exchange host.Feeding wire.Pages codec.Ints codec.Primitive codec.Primitive$1 codec.Jdk"
          + " codec.Layout codec.Layout$Part codec.Budget$1 codec.Budget$Placement codec.Setup"
          + " codec.StackFrames codec.ThrowableRecipe codec.StatelessCodec codec.Inherited"
          + " codec.EntryCodec codec.Constants wire.Traits";

  /** Not for ever: the caller may hold a lock that loading needs. */
  private static final long MILLIS_FOR_A_FAMILY = 1000;

  private Initializers() {}

  /** Call it on a thread of its own, while the enclave starts. */
  static void runAll() {
    JdkCodecs.loadFamiliesWith(Initializers::runAndAwait);
    for (String name : CLASSES.split(" ", -1)) {
      try {
        Class.forName("dev.genet.internal." + name);
      } catch (ClassNotFoundException | LinkageError e) {
        // A call that needs the class reports that.
      }
    }
  }

  private static void runAndAwait(Runnable loading) {
    if (Thread.currentThread() instanceof Loader) {
      return;
    }
    Thread loader = new Loader(loading);
    loader.start();
    try {
      loader.join(MILLIS_FOR_A_FAMILY);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Loader extends Thread {
    Loader(Runnable loading) {
      super(loading, "genet-initializer");
      setDaemon(true);
      // The caller uses the family next, and meets any failure itself.
      setUncaughtExceptionHandler((thread, failure) -> {});
    }
  }
}
