package dev.genet.internal.host;

import dev.genet.internal.flow.StagePort;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks now and then after the enclave's futures that are not done. An enclave that has ended, or
 * stopped serving, signals none of them, and their dependents would wait for ever.
 */
final class PendingStages {
  private static final long MILLIS_BETWEEN_ROUNDS = 1000;

  /** A round ends after this many that are rightly still pending. */
  private static final int MOST_IN_VAIN = 16;

  private final Set<StagePort.Facade> pending = new LinkedHashSet<>();
  private boolean watching;

  @SuppressWarnings("FutureReturnValueIgnored")
  void add(StagePort.Facade stage) {
    if (!stage.isSettled()) {
      watch(stage);
      stage.whenComplete((value, failure) -> forget(stage));
    }
  }

  private synchronized void watch(StagePort.Facade stage) {
    pending.add(stage);
    if (!watching) {
      Thread thread = new Thread(this::askInRounds, "genet-futures");
      thread.setDaemon(true);
      thread.start();
      watching = true;
    }
  }

  private synchronized void forget(StagePort.Facade stage) {
    pending.remove(stage);
  }

  private void askInRounds() {
    while (goesOn()) {
      try {
        Thread.sleep(MILLIS_BETWEEN_ROUNDS);
        for (int left = Math.min(size(), MOST_IN_VAIN); left > 0; ) {
          StagePort.Facade stage = longestUnasked();
          left -= stage != null && stage.isDone() ? 0 : 1;
        }
      } catch (InterruptedException | OutOfMemoryError forNow) {
        // The futures are still pending.
      }
    }
  }

  private synchronized boolean goesOn() {
    watching = !pending.isEmpty();
    return watching;
  }

  private synchronized int size() {
    return pending.size();
  }

  private synchronized StagePort.@Nullable Facade longestUnasked() {
    Iterator<StagePort.Facade> all = pending.iterator();
    if (!all.hasNext()) {
      return null;
    }
    StagePort.Facade first = all.next();
    all.remove();
    if (!first.isSettled()) {
      pending.add(first);
    }
    return first;
  }
}
