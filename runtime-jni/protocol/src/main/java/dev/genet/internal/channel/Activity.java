package dev.genet.internal.channel;

/** What an enclave thread does, as a byte of a {@link Signal#SURVEY}. */
public final class Activity {
  public static final int IDLE = 0;

  /** It runs, or its wait has a time limit. */
  public static final int MOVING = 1;

  /** Only another thread can end its wait. */
  public static final int BLOCKED = 2;

  public static final int WAITING_FOR_HOST = 3;

  private Activity() {}

  /** Java 8 cannot ask, and the whole name would keep that class in every enclave. */
  public static boolean isVirtual(Thread thread) {
    return thread.getClass().getName().endsWith(".lang.VirtualThread");
  }

  public static boolean isMoving(Thread thread) {
    Thread.State state = thread.getState();
    return state == Thread.State.RUNNABLE || state == Thread.State.TIMED_WAITING;
  }
}
