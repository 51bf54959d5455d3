package dev.genet.internal.channel;

/**
 * Notes an interrupt that a wait has cleared. It is no lambda, since a program may first print on a
 * nearly full stack, and the JDK turns an overflow while it links one into an InternalError.
 */
final class DeferredInterrupt implements Runnable {
  private boolean interrupted;

  @Override
  public void run() {
    interrupted = true;
  }

  void restore() {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
