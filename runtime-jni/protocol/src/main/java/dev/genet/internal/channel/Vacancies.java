package dev.genet.internal.channel;

/**
 * Knows which of the lanes that the other side calls on need a thread on this one. The first write
 * to a lane rings its bell, so a lane needs no opening. Nothing here allocates.
 */
public final class Vacancies {
  public static final int NONE = -1;

  private final boolean[] rung;
  private final boolean[] served;

  /** False only if no lane is vacant. */
  private volatile boolean any;

  Vacancies(int lanes) {
    rung = new boolean[lanes];
    served = new boolean[lanes];
  }

  /** Asks for a thread for this lane, unless it has one. */
  public synchronized void ring(int index) {
    rung[index] = true;
    if (!served[index]) {
      any = true;
      notifyAll();
    }
  }

  /** Returns a lane that counts as served from now on, or {@link #NONE}. */
  public int poll() {
    return any ? find() : NONE;
  }

  /** Like {@link #poll}, but waits for one. */
  public synchronized int take() throws InterruptedException {
    int index;
    while ((index = find()) == NONE) {
      wait();
    }
    return index;
  }

  /** This lane needs another thread than the one that it was meant to have. */
  public synchronized void reopen(int index) {
    served[index] = false;
    ring(index);
  }

  /** The lane's thread calls this last. The lane gets another once something arrives. */
  public void leave(int index, Lane lane) throws ChannelClosedException {
    synchronized (this) {
      rung[index] = false;
    }
    boolean unread = lane.hasUnread();
    synchronized (this) {
      served[index] = false;
      if (unread || rung[index]) {
        ring(index);
      }
    }
  }

  private synchronized int find() {
    for (int index = 0; index < rung.length; index++) {
      if (rung[index] && !served[index]) {
        served[index] = true;
        return index;
      }
    }
    any = false;
    return NONE;
  }
}
