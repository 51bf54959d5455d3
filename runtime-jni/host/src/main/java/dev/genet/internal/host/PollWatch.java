package dev.genet.internal.host;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Looks after the calls that may be waiting for their input to change, which their copy of it never
 * does. Its thread lives only while there are such calls.
 */
final class PollWatch implements Runnable {
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final Set<PolledInput> calls = new HashSet<>();
  private boolean running;

  synchronized void add(PolledInput call) {
    calls.add(call);
    if (!running) {
      Thread thread = new Thread(this, "genet-poll-watch");
      thread.setDaemon(true);
      thread.start();
      running = true;
    }
  }

  synchronized void remove(PolledInput call) {
    calls.remove(call);
  }

  @Override
  public void run() {
    while (true) {
      LockSupport.parkNanos(this, PAUSE_NANOS);
      try {
        List<PolledInput> watched;
        synchronized (this) {
          if (calls.isEmpty()) {
            running = false;
            return;
          }
          watched = new ArrayList<>(calls);
        }
        for (PolledInput call : watched) {
          call.giveUpIfChanged();
        }
      } catch (RuntimeException | Error forNow) {
        // The heap may be full for a moment, and the calls still need their watch.
      }
    }
  }
}
