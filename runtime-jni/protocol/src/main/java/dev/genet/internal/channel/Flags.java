package dev.genet.internal.channel;

/** Bits that ride on a call or its reply. {@link Interrupts} has the higher ones. */
public final class Flags {
  /** The sending thread's interrupt status. */
  static final int INTERRUPTED = 1;

  /** The enclave has threads that would keep the plain program from exiting. */
  public static final int THREADS_STARTED = 2;

  /** The enclave's heap is filling up; proxies that the host has dropped may be holding it. */
  public static final int MEMORY_LOW = 4;

  /** The enclave has shutdown hooks, which the host's exit must wait for. */
  public static final int HAS_HOOKS = 8;

  /** One of the host's loggers that the enclave uses has another level now. */
  public static final int LEVELS_CHANGED = 16;

  static final int BITS = 5;

  private Flags() {}
}
