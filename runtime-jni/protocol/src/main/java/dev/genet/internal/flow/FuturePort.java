package dev.genet.internal.flow;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A {@link Future} that cannot tell when it is done, so that waiting for it is a call. */
public interface FuturePort {
  boolean cancel(boolean mayInterrupt);

  boolean isCancelled();

  boolean isDone();

  @Nullable Object get() throws InterruptedException, ExecutionException;

  @Nullable Object get(long nanos)
      throws InterruptedException, ExecutionException, TimeoutException;

  /** On the owner's side. */
  final class Adapter extends FlowAdapter implements FuturePort {
    private final Future<?> future;

    public Adapter(Future<?> future) {
      super(future, Future.class);
      this.future = future;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      return future.cancel(mayInterrupt);
    }

    @Override
    public boolean isCancelled() {
      return future.isCancelled();
    }

    @Override
    public boolean isDone() {
      return future.isDone();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
      return future.get();
    }

    @Override
    public @Nullable Object get(long nanos)
        throws InterruptedException, ExecutionException, TimeoutException {
      return future.get(nanos, TimeUnit.NANOSECONDS);
    }
  }

  /** On the other side. */
  final class Facade implements Future<@Nullable Object>, FlowFacade {
    private final FuturePort port;

    public Facade(FuturePort port) {
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      return port.cancel(mayInterrupt);
    }

    @Override
    public boolean isCancelled() {
      return port.isCancelled();
    }

    @Override
    public boolean isDone() {
      return port.isDone();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
      return port.get();
    }

    @Override
    public @Nullable Object get(long time, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      return port.get(unit.toNanos(time));
    }
  }
}
