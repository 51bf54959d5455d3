package dev.genet.internal.base;

/**
 * A thread whose locks {@link Watch} counts, since the JDK keeps no list of them. The build puts it
 * into {@code java.base} because its name begins like that class's.
 */
public class WatchedThread extends Thread {
  /** Only the thread itself uses it. */
  private int locks;

  protected WatchedThread(String name) {
    super(name);
  }

  /** Those of {@code java.util.concurrent} that have an owner. It may err towards true. */
  public final boolean holdsLocks() {
    return locks > 0;
  }

  static void count(int change) {
    Thread current = Thread.currentThread();
    if (current instanceof WatchedThread && ((WatchedThread) current).locks + change >= 0) {
      ((WatchedThread) current).locks += change;
    }
  }
}
