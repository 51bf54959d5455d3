package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.Remedy;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.Refusal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input that the callee may be waiting to see change, which its copy never does. Once the host
 * has changed it, or another call wants to, the caller is interrupted and gives the call up.
 */
final class PolledInput {
  private static final PollWatch WATCH = new PollWatch();

  private final SharedInput call;
  private final Thread caller = Thread.currentThread();

  /** Under this monitor: whether other threads may still interrupt the caller. */
  private boolean watched = true;

  private boolean keptOthersWaiting;

  /** The object or field for whose sake the call was given up. */
  private volatile @Nullable Object hopeless;

  PolledInput(SharedInput call) {
    this.call = call;
  }

  void watch() {
    WATCH.add(this);
  }

  /** Any thread may call this, and again if it threw. */
  void stopWatching() {
    WATCH.remove(this);
    synchronized (this) {
      if (watched && hopeless != null && Thread.currentThread() == caller) {
        boolean unused = Thread.interrupted();
      }
      watched = false;
    }
  }

  boolean isGivenUp() {
    return hopeless != null;
  }

  /** Once the reply has come. */
  void requireUnchanged() {
    stopWatching();
    if (isGivenUp()) {
      throw call.giveUp();
    }
    Object key = changed();
    if (key != null) {
      throw new Refusal(inVain(key));
    }
  }

  /**
   * On the thread of the {@link PollWatch}, again and again: a callback may swallow an interrupt.
   */
  void giveUpIfChanged() {
    Object key = hopeless != null ? hopeless : changed();
    if (key != null) {
      interrupt(key, false);
    }
  }

  /** On the thread of a call that waits for its turn. Returns false if that key is not polled. */
  boolean giveWayAt(Object key) {
    boolean polls =
        key instanceof String
            ? call.statics != null && call.statics.keysWith(Effect.POLLS.bit(), true).contains(key)
            : call.objects != null && call.objects.isPolled(key);
    if (polls) {
      interrupt(key, true);
    }
    return polls;
  }

  EnclaveException failure() {
    Object key = Objects.requireNonNull(hopeless);
    Remedy remedy = call.remedyFor(key);
    String reason =
        keptOthersWaiting
            ? "it polls "
                + remedy.path
                + ", which another call cannot change until this one ends, so none of its changes were applied. "
                + remedy.advice
                + " [GEN665]"
            : inVain(key);
    return new EnclaveException(call.method + " was given up: " + reason + ".");
  }

  private synchronized void interrupt(Object key, boolean forAnotherCall) {
    if (watched) {
      if (hopeless == null) {
        keptOthersWaiting = forAnotherCall;
        hopeless = key;
      }
      caller.interrupt();
    }
  }

  private @Nullable Object changed() {
    Object field = call.statics == null ? null : call.statics.changed(Effect.POLLS.bit());
    return field != null || call.objects == null ? field : call.objects.changedWhilePolled();
  }

  private String inVain(Object key) {
    Remedy remedy = call.remedyFor(key);
    return "the call polls "
        + remedy.path
        + ", and could not see that the host changed it, so none of the call's changes were applied. "
        + remedy.advice
        + " [GEN664]";
  }
}
