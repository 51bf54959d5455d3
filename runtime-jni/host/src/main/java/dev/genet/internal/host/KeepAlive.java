package dev.genet.internal.host;

/** Keeps the host alive while the enclave has threads that would keep the plain program alive. */
final class KeepAlive {
  private int holds;
  private boolean running;
  private boolean closed;

  /**
   * A release may overtake its hold, since they come by different lanes. If this throws, it has
   * counted nothing.
   */
  synchronized void change(int by) {
    notifyAll();
    if (holds + by > 0 && !running) {
      Thread thread = new Thread(this::hold, "genet-keeper");
      thread.setDaemon(false);
      thread.start();
      running = true;
    }
    holds += by;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }

  private synchronized void hold() {
    try {
      while (holds > 0 && !closed) {
        wait();
      }
    } catch (InterruptedException toldToEnd) {
      Thread.currentThread().interrupt();
    }
    running = false;
  }
}
