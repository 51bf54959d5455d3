package dev.genet.internal.channel;

/** Bits that ride on a call or its reply. */
public final class Flags {
  /** The sending thread's interrupt status. */
  public static final int INTERRUPTED = 1;

  /** The enclave has threads that would keep the plain program from exiting. */
  public static final int THREADS_STARTED = 2;

  /** The enclave's heap is filling up; proxies that the host has dropped may be holding it. */
  public static final int MEMORY_LOW = 4;

  /** The bits from here up count the {@link Signal#INTERRUPT}s that reached the call. */
  public static final int INTERRUPTS_SHIFT = 3;

  /** That count wraps. */
  public static final int INTERRUPTS_MASK = 0x1fff;

  private Flags() {}
}
