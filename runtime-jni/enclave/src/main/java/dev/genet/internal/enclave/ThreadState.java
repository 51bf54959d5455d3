package dev.genet.internal.enclave;

final class ThreadState {
  private ThreadState() {}

  static boolean exists() {
    return false;
  }
}
