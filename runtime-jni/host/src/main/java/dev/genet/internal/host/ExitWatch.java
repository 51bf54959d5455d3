package dev.genet.internal.host;

/** Runs a short task when the host's JVM begins to exit, unless it is closed before. */
final class ExitWatch {
  private final Thread hook;

  ExitWatch(Runnable task) {
    hook = new Thread(task, "genet-exit");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException | SecurityException exitingOrForbidden) {
      task.run();
    }
  }

  /** The JVM would keep a discarded class loader alive. */
  void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException | SecurityException exitingOrForbidden) {
      // Then it runs, or was never added.
    }
  }
}
