package dev.genet.internal.host;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finishes the calls whose threads could not, as when their stacks were exhausted. Such a thread
 * cannot call a method, so it links its call into {@link #first} itself, under this monitor.
 */
final class AbandonedCalls {
  volatile @Nullable Call first;

  /** A thread's calls take effect in order, so its next one waits for these. */
  void finishThoseOf(Thread caller) {
    for (Call call = first; call != null; call = call.nextAbandoned) {
      if (call.caller == caller) {
        finish(call);
      }
    }
  }

  /** Gives each call a thread, since its caller may never return and others may wait for it. */
  void finishAll(Consumer<Runnable> threads) {
    for (Call call = first; call != null; call = call.nextAbandoned) {
      if (!call.hasSalvager) {
        Call abandoned = call;
        call.hasSalvager = true;
        try {
          threads.accept(() -> finishOrRetry(abandoned));
        } catch (OutOfMemoryError noThreadYet) {
          call.hasSalvager = false;
        }
      }
    }
  }

  private void finishOrRetry(Call call) {
    try {
      finish(call);
    } catch (OutOfMemoryError again) {
      call.hasSalvager = false;
    }
  }

  private void finish(Call call) {
    synchronized (call) {
      call.finish();
    }
    unlink(call);
  }

  /** The call keeps its own link, for those who are walking the list. */
  private synchronized void unlink(Call finished) {
    if (first == finished) {
      first = finished.nextAbandoned;
    }
    for (Call call = first; call != null; call = call.nextAbandoned) {
      if (call.nextAbandoned == finished) {
        call.nextAbandoned = finished.nextAbandoned;
      }
    }
  }
}
