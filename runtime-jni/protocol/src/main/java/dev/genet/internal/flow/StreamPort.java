package dev.genet.internal.flow;

import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A stream of {@code java.util.stream}, which the other side pulls one element at a time. */
public interface StreamPort {
  /** Uses the owner's stream up, as any operation on it does. Returns whether its size is known. */
  boolean spliterator();

  long estimateSize();

  /** Computes an element, if there is one. */
  boolean advance();

  /** Takes that element. */
  @Nullable Object next();

  void close();

  /** On the owner's side. */
  class Adapter extends FlowAdapter implements StreamPort, Consumer<@Nullable Object> {
    private final BaseStream<?, ?> stream;
    private Spliterator<?> elements = Spliterators.emptySpliterator();
    private @Nullable Object element;

    public Adapter(BaseStream<?, ?> stream) {
      this(stream, Stream.class);
    }

    Adapter(BaseStream<?, ?> stream, Class<?> type) {
      super(stream, type);
      this.stream = stream;
    }

    /** A parallel stream would compute all elements that come before a stateful step. */
    @Override
    public synchronized boolean spliterator() {
      elements = stream.sequential().spliterator();
      return elements.hasCharacteristics(Spliterator.SIZED);
    }

    @Override
    public synchronized long estimateSize() {
      return elements.estimateSize();
    }

    @Override
    public synchronized boolean advance() {
      return elements.tryAdvance(this);
    }

    @Override
    public synchronized void accept(@Nullable Object computed) {
      element = computed;
    }

    @Override
    public synchronized @Nullable Object next() {
      Object taken = element;
      element = null;
      return taken;
    }

    @Override
    public void close() {
      stream.close();
    }
  }

  /**
   * On the other side. Its generated subclass has the JDK's interface, and hands each operation to
   * {@link #pipeline}. Until the first, the owner's stream is untouched.
   */
  abstract class Facade implements FlowFacade {
    private final StreamPort port;
    private volatile @Nullable BaseStream<?, ?> pipeline;

    protected Facade(StreamPort port) {
      this.port = port;
    }

    @Override
    public final @Nullable Object port() {
      return pipeline == null ? port : null;
    }

    public final void close() {
      BaseStream<?, ?> own = pipeline;
      if (own == null) {
        port.close();
      } else {
        own.close();
      }
    }

    protected final BaseStream<?, ?> pipeline() {
      BaseStream<?, ?> own = pipeline;
      if (own == null) {
        Source source = new Source(port, port.spliterator());
        own = unbox(StreamSupport.stream(source, false).onClose(source));
        pipeline = own;
      }
      return own;
    }

    BaseStream<?, ?> unbox(Stream<Object> elements) {
      return elements;
    }
  }

  /** It never claims to be sorted or distinct, which would let the owner turn those steps off. */
  final class Source extends Spliterators.AbstractSpliterator<Object> implements Runnable {
    private final StreamPort port;

    /** Asked for at first use, since that binds the owner's stream to its collection. */
    private long left = -1;

    Source(StreamPort port, boolean sized) {
      super(Long.MAX_VALUE, sized ? ORDERED | SIZED : ORDERED);
      this.port = port;
    }

    @Override
    @SuppressWarnings("NullAway")
    public boolean tryAdvance(Consumer<? super Object> action) {
      if (!port.advance()) {
        return false;
      }
      left -= left > 0 ? 1 : 0;
      action.accept(port.next());
      return true;
    }

    @Override
    public long estimateSize() {
      if (left < 0) {
        left = hasCharacteristics(SIZED) ? Math.max(0, port.estimateSize()) : Long.MAX_VALUE;
      }
      return left;
    }

    @Override
    public void run() {
      port.close();
    }
  }

  /** Serves a stream of primitives. */
  final class IntAdapter extends Adapter {
    public IntAdapter(IntStream stream) {
      super(stream, IntStream.class);
    }
  }

  /** Stands for one. */
  abstract class IntFacade extends Facade {
    protected IntFacade(StreamPort port) {
      super(port);
    }

    @Override
    BaseStream<?, ?> unbox(Stream<Object> elements) {
      return elements.mapToInt(element -> (Integer) element);
    }
  }

  /** Serves a stream of primitives. */
  final class LongAdapter extends Adapter {
    public LongAdapter(LongStream stream) {
      super(stream, LongStream.class);
    }
  }

  /** Stands for one. */
  abstract class LongFacade extends Facade {
    protected LongFacade(StreamPort port) {
      super(port);
    }

    @Override
    BaseStream<?, ?> unbox(Stream<Object> elements) {
      return elements.mapToLong(element -> (Long) element);
    }
  }

  /** Serves a stream of primitives. */
  final class DoubleAdapter extends Adapter {
    public DoubleAdapter(DoubleStream stream) {
      super(stream, DoubleStream.class);
    }
  }

  /** Stands for one. */
  abstract class DoubleFacade extends Facade {
    protected DoubleFacade(StreamPort port) {
      super(port);
    }

    @Override
    BaseStream<?, ?> unbox(Stream<Object> elements) {
      return elements.mapToDouble(element -> (Double) element);
    }
  }
}
