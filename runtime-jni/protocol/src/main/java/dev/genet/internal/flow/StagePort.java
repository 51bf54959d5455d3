package dev.genet.internal.flow;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link CompletionStage}. The thread that completes it signals the other side, which then
 * fetches the outcome. So no thread waits, and dependent steps run before completing returns.
 */
public interface StagePort {
  /** Returns true, and never signals, if the stage is done already. */
  boolean whenComplete(ListenerPort listener);

  boolean isDone();

  /** Never waits, and throws a failure just as the stage has it. */
  @Nullable Object join() throws Throwable;

  boolean cancel(boolean mayInterrupt);

  boolean complete(@Nullable Object value);

  boolean completeExceptionally(Throwable failure);

  void obtrudeValue(@Nullable Object value);

  void obtrudeException(Throwable failure);

  /** On the owner's side. */
  @SuppressWarnings("FutureReturnValueIgnored")
  final class Adapter extends FlowAdapter implements StagePort {
    private final CompletionStage<@Nullable Object> stage;
    private volatile @Nullable Object value;
    private volatile @Nullable Throwable failure;
    private volatile boolean done;

    public Adapter(CompletionStage<@Nullable Object> stage) {
      super(stage, CompletionStage.class);
      this.stage = stage;
    }

    @Override
    public boolean whenComplete(ListenerPort listener) {
      AtomicBoolean first = new AtomicBoolean(true);
      stage.whenComplete(
          (result, thrown) -> {
            note(result, thrown);
            if (!first.getAndSet(false)) {
              signal(listener);
            }
          });
      return !first.getAndSet(false);
    }

    /** The stage may be done while its other dependents still run. */
    @Override
    public boolean isDone() {
      if (saysThatItIsDone()) {
        stage.whenComplete(this::note);
      }
      return done;
    }

    @Override
    public @Nullable Object join() throws Throwable {
      if (!done) {
        throw new IllegalStateException("not done");
      }
      Throwable thrown = failure;
      if (thrown != null) {
        throw thrown;
      }
      return value;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      return stage.toCompletableFuture().cancel(mayInterrupt);
    }

    @Override
    public boolean complete(@Nullable Object result) {
      return stage.toCompletableFuture().complete(result);
    }

    @Override
    public boolean completeExceptionally(Throwable thrown) {
      return stage.toCompletableFuture().completeExceptionally(thrown);
    }

    @Override
    public void obtrudeValue(@Nullable Object result) {
      stage.toCompletableFuture().obtrudeValue(result);
    }

    @Override
    public void obtrudeException(Throwable thrown) {
      stage.toCompletableFuture().obtrudeException(thrown);
    }

    private boolean saysThatItIsDone() {
      try {
        return stage instanceof Future && ((Future<?>) stage).isDone();
      } catch (UnsupportedOperationException minimalStage) {
        return false;
      }
    }

    private void note(@Nullable Object result, @Nullable Throwable thrown) {
      value = result;
      failure = thrown;
      done = true;
    }

    private static void signal(ListenerPort listener) {
      try {
        listener.signal();
      } catch (InputRejectedException inTheMiddleOfACall) {
        // The enclave waits for this thread, and lets no dependent step run on its own.
        CompletableFuture.runAsync(listener::signal);
      }
    }
  }

  /** On the other side. A question asks the owner too, whose signal may still be on its way. */
  final class Facade extends CompletableFuture<@Nullable Object> implements FlowFacade {
    private final StagePort port;

    /** The thread that is completing the owner's stage, with a value that it need not fetch. */
    private volatile @Nullable Thread completing;

    public Facade(StagePort port) {
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public void start() {
      try {
        if (port.whenComplete(this::hear)) {
          fetch();
        }
      } catch (RuntimeException unreachable) {
        fail(unreachable);
      }
    }

    /** What {@link #isDone} says without asking. */
    public boolean isSettled() {
      return super.isDone();
    }

    @Override
    public boolean isDone() {
      refresh();
      return super.isDone();
    }

    @Override
    public boolean isCancelled() {
      refresh();
      return super.isCancelled();
    }

    @Override
    public boolean isCompletedExceptionally() {
      refresh();
      return super.isCompletedExceptionally();
    }

    @Override
    public @Nullable Object getNow(@Nullable Object otherwise) {
      refresh();
      return super.getNow(otherwise);
    }

    @Override
    public @Nullable Object join() {
      refresh();
      return super.join();
    }

    @Override
    public @Nullable Object get() throws InterruptedException, ExecutionException {
      refresh();
      return super.get();
    }

    @Override
    public @Nullable Object get(long time, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      refresh();
      return super.get(time, unit);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
      boolean cancelled = port.cancel(mayInterrupt);
      refresh();
      return cancelled;
    }

    @Override
    public boolean complete(@Nullable Object value) {
      return settle(value, null);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
      return settle(null, Objects.requireNonNull(failure));
    }

    /** Overrides a method of Java 9, which would complete only this side's future. */
    @SuppressWarnings("MissingOverride")
    public CompletableFuture<@Nullable Object> completeAsync(
        Supplier<?> supplier, Executor executor) {
      executor.execute(
          () -> {
            try {
              if (!isDone()) {
                complete(supplier.get());
              }
            } catch (Throwable e) {
              completeExceptionally(
                  e instanceof CompletionException ? e : new CompletionException(e));
            }
          });
      return this;
    }

    @Override
    public void obtrudeValue(@Nullable Object value) {
      port.obtrudeValue(value);
      super.obtrudeValue(value);
    }

    @Override
    public void obtrudeException(Throwable failure) {
      port.obtrudeException(Objects.requireNonNull(failure));
      super.obtrudeException(failure);
    }

    private boolean settle(@Nullable Object value, @Nullable Throwable failure) {
      boolean first = false;
      completing = Thread.currentThread();
      try {
        first = failure == null ? port.complete(value) : port.completeExceptionally(failure);
      } finally {
        completing = null;
        if (!first) {
          refresh();
        } else if (failure == null) {
          super.complete(value);
        } else {
          super.completeExceptionally(failure);
        }
      }
      return first;
    }

    private void hear() {
      if (completing != Thread.currentThread()) {
        fetch();
      }
    }

    private void refresh() {
      try {
        if (!super.isDone() && port.isDone()) {
          fetch();
        }
      } catch (RuntimeException unreachable) {
        fail(unreachable);
      }
    }

    /** That this thread gave up its call says nothing of the stage, which is asked again later. */
    private void fail(Throwable failure) {
      if (!(failure instanceof EnclaveException && Thread.currentThread().isInterrupted())) {
        super.completeExceptionally(failure);
      }
    }

    /** An outcome that is refused or blocked fails this future. */
    private void fetch() {
      if (super.isDone()) {
        return;
      }
      Object value;
      try {
        value = port.join();
      } catch (Throwable failure) {
        fail(failure);
        return;
      }
      super.complete(value);
    }
  }
}
