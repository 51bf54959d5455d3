package dev.genet.internal.partitioner.pack;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * A stage on a thread of its own. Closing waits for it, so none outlives the files that it uses.
 */
public final class Background<T> implements AutoCloseable {
  private final FutureTask<T> task;
  private final Thread thread;

  public Background(Callable<T> stage) {
    task = new FutureTask<>(stage);
    thread = new Thread(task, "genet-stage");
    thread.start();
  }

  /** Waits, and throws what the stage threw. */
  public T result() throws IOException {
    try {
      return Objects.requireNonNull(Uninterruptibles.getUninterruptibly(task));
    } catch (ExecutionException e) {
      Throwable thrown = Objects.requireNonNull(e.getCause());
      Throwables.throwIfInstanceOf(thrown, IOException.class);
      Throwables.throwIfUnchecked(thrown);
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    Uninterruptibles.joinUninterruptibly(thread);
  }
}
