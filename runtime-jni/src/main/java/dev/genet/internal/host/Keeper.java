package dev.genet.internal.host;

/** Keeps the host alive while the enclave has threads that would keep the plain program alive. */
final class Keeper {
  private int holds;
  private boolean running;
  private boolean closed;

  /** A release may overtake its hold, since they come by different lanes. */
  synchronized void change(int by) {
    holds += by;
    notifyAll();
    if (holds > 0 && !running) {
      running = true;
      Thread thread = new Thread(this::hold, "genet-keeper");
      thread.setDaemon(false);
      thread.start();
    }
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
