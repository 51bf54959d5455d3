package dev.genet;

import dev.genet.internal.host.Gate;

/**
 * Controls the enclave of an entry class. Most programs need none of this: an enclave starts on
 * first use and ends with the host. All methods may be called from any thread.
 */
public final class Enclave {
  private final Gate gate;

  private Enclave(Gate gate) {
    this.gate = gate;
  }

  /** Whether this class is a proxy. It is not when the program runs without {@code host.jar}. */
  public static boolean isPartitioned(Class<?> entryClass) {
    return Gate.isProxy(entryClass);
  }

  /**
   * Returns the enclave that runs this class, without starting it.
   *
   * @throws EnclaveException if the class is not {@linkplain #isPartitioned partitioned}
   */
  public static Enclave of(Class<?> entryClass) {
    return new Enclave(Gate.of(entryClass));
  }

  /** Starts the enclave unless it is running, and returns when it takes calls. */
  public void start() {
    gate.start();
  }

  /** Whether the enclave has started, has not ended since, and is neither stopped nor frozen. */
  public boolean isAlive() {
    return gate.isAlive();
  }

  /**
   * Ends the enclave, and returns when its process is gone. Running calls and all its entry objects
   * fail from then on. The next constructor or static call starts a fresh enclave.
   */
  public void stop() {
    gate.stop();
  }
}
