package dev.genet.internal.flow;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** An {@link Iterator}. Each step is one of the owner's, which may be a view of a collection. */
public interface IteratorPort {
  boolean hasNext();

  @Nullable Object next();

  void remove();

  /** On the owner's side. */
  final class Adapter extends FlowAdapter implements IteratorPort {
    private final Iterator<?> elements;

    public Adapter(Iterator<?> elements) {
      super(elements, Iterator.class);
      this.elements = elements;
    }

    @Override
    public boolean hasNext() {
      return elements.hasNext();
    }

    @Override
    public @Nullable Object next() {
      return elements.next();
    }

    @Override
    public void remove() {
      elements.remove();
    }
  }

  /** On the other side. */
  final class Facade implements Iterator<@Nullable Object>, FlowFacade {
    private final IteratorPort port;

    public Facade(IteratorPort port) {
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public boolean hasNext() {
      return port.hasNext();
    }

    @Override
    public @Nullable Object next() {
      return port.next();
    }

    @Override
    public void remove() {
      port.remove();
    }
  }
}
