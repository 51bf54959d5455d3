package dev.genet.internal.host;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Loads the classes of host.jar while the enclave starts. The JVM would read each at its first use,
 * by when the folder may have been copied over.
 */
final class Preloader implements Runnable {
  private final String[] classes;
  private final @Nullable ClassLoader loader;
  private final AtomicInteger next = new AtomicInteger();

  private Preloader(String[] classes, @Nullable ClassLoader loader) {
    this.classes = classes;
    this.loader = loader;
  }

  static Preloader start(String[] classes, @Nullable ClassLoader loader) {
    Preloader preloader = new Preloader(classes, loader);
    Thread thread = new Thread(preloader, "genet-preloader");
    thread.setDaemon(true);
    thread.start();
    return preloader;
  }

  /** Any thread may help. It does not wait for the others, which may need its locks. */
  @Override
  public void run() {
    for (int index;
        next.get() < classes.length && (index = next.getAndIncrement()) < classes.length; ) {
      try {
        Class.forName(classes[index], false, loader);
      } catch (ClassNotFoundException | LinkageError ofNoUseOnThisHost) {
        // If it is used after all, that fails as it would have.
      }
    }
  }
}
