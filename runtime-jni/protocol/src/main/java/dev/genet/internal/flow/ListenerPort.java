package dev.genet.internal.flow;

/** Hears that a stage is done. It carries no value: that is fetched, under the stage's profile. */
public interface ListenerPort {
  void signal();

  /** On the listener's side. */
  final class Adapter extends FlowAdapter implements ListenerPort {
    private final ListenerPort listener;

    public Adapter(ListenerPort listener) {
      super(listener, ListenerPort.class);
      this.listener = listener;
    }

    @Override
    public void signal() {
      listener.signal();
    }
  }

  /** On the stage's side. */
  final class Facade implements ListenerPort, FlowFacade {
    private final ListenerPort port;

    public Facade(ListenerPort port) {
      this.port = port;
    }

    @Override
    public Object port() {
      return port;
    }

    @Override
    public void signal() {
      port.signal();
    }
  }
}
