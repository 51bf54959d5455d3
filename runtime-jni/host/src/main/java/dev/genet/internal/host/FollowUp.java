package dev.genet.internal.host;

/**
 * An integration's callback that has work to do after it has answered, while the enclave goes on.
 */
public interface FollowUp {
  /**
   * Runs after each of its calls, on the same thread, whether or not the answer could be sent. It
   * must not throw. What it calls in the enclave nests in nothing, and so takes another thread
   * there.
   */
  void followUp();
}
