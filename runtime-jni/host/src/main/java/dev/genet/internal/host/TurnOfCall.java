package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.Remedy;
import dev.genet.internal.codec.SharedObjects;
import dev.genet.internal.host.Turns.Keys;
import dev.genet.internal.host.Turns.Turn;
import dev.genet.internal.wire.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What one call waits for, and how long. */
final class TurnOfCall implements Turns.Patience {
  private static final long PATIENCE_SECONDS = 20;

  /** Not one for each enclave, since several may be given the same object. */
  private static final Turns CALLS = new Turns();

  /** How a turn relates to the snapshot that asked for it. */
  enum Taken {
    /** It had begun before, or none is needed. */
    ALREADY,
    /** It began afterwards. */
    LATER,
    /** It takes the place of another, whose stamp the snapshot has. */
    ANEW
  }

  private final SharedInput call;
  private @Nullable Turn turn;

  /** Whether it needs the shared statics to itself even where it only reads them. */
  private boolean aliases;

  TurnOfCall(SharedInput call) {
    this.call = call;
  }

  /** Before the first snapshot. */
  void takeForStatics(StaticsOfCall statics) {
    for (Object key : statics.keys()) {
      // The enclave has the newer value of a field that an outer call of this thread may write.
      SharedInput outer = CALLS.writerOnThisThread(key);
      if (outer != null && outer.linkage == call.linkage) {
        outer.calledBack();
        String stale = outer.staleStatic();
        if (stale != null) {
          throw new EnclaveException(call.method + " did not run: " + stale + ".");
        }
        statics.leaveOut(key);
      }
    }
    take(new Keys(staticKeys(true)), new Keys(staticKeys(false)));
  }

  /**
   * A call that writes also keeps other calls from changing what it reads, which would have its
   * reply refused. One that only reads has its snapshot, and needs nothing more.
   */
  Taken takeFor(SharedObjects shared) {
    // Another reader would put its own copy into the field, and that is not the argument.
    boolean needsNewStamp = !aliases && shared.aliasesStatic();
    aliases |= needsNewStamp;
    List<Object> writes = staticKeys(true);
    writes.addAll(shared.written);
    if (writes.isEmpty()) {
      return Taken.ALREADY;
    }
    List<Object> reads = staticKeys(false);
    reads.addAll(shared.read);
    Keys toWrite = new Keys(writes);
    Keys toRead = new Keys(reads);
    Turn earlier = turn;
    if (earlier != null && !needsNewStamp && CALLS.tryChange(earlier, toWrite, toRead)) {
      return Taken.ALREADY;
    }
    giveBack();
    take(toWrite, toRead);
    return earlier == null ? Taken.LATER : Taken.ANEW;
  }

  /** Greater than that of every turn which began earlier. */
  long stamp() {
    return turn == null ? 0 : turn.stamp;
  }

  /** Its stamp is enough: the enclave never puts its values over those of a later writer. */
  void giveBackIfItOnlyReads() {
    if (turn != null && turn.onlyReads()) {
      giveBack();
    }
  }

  void giveBack() {
    if (turn != null) {
      CALLS.giveBack(turn);
      turn = null;
    }
  }

  /** In the plain program this call would have run by now, and the other may depend on that. */
  @Override
  public boolean lasts(Turn holder, Object key, long nanos) {
    long patience = patience();
    long seconds = TimeUnit.NANOSECONDS.toSeconds(nanos);
    if (seconds == 0 || !isBlocking(holder)) {
      PolledInput polled = holder.call.polled;
      if (seconds < patience
          || (polled != null && seconds <= patience + PATIENCE_SECONDS && polled.giveWayAt(key))) {
        return true;
      }
    }
    Remedy remedy = call.remedyFor(key);
    throw new EnclaveException(
        call.method
            + " did not run: it takes turns at "
            + remedy.path
            + " with "
            + holder.call.method
            + ", which has not ended in "
            + seconds
            + " s and may be waiting for this thread. If that call is only slow, raise -Dgenet.turnSeconds. "
            + remedy.advice
            + " [GEN665].");
  }

  private static long patience() {
    String given = System.getProperty("genet.turnSeconds");
    try {
      return given == null ? PATIENCE_SECONDS : Integer.parseInt(given);
    } catch (NumberFormatException e) {
      throw new EnclaveException(
          "-Dgenet.turnSeconds is " + given + ". Give a whole number of seconds. [GEN665]");
    }
  }

  private void take(Keys writes, Keys reads) {
    turn = new Turn(call, writes, reads);
    boolean unused = CALLS.take(turn, this);
  }

  private List<Object> staticKeys(boolean written) {
    return call.statics == null
        ? new ArrayList<>()
        : call.statics.keysWith(aliases ? -1 : Effect.WRITES.bit(), written);
  }

  /** Whether this thread has a class's monitor that the holder cannot go on without. */
  private static boolean isBlocking(Turn holder) {
    StaticsOfCall statics = holder.call.statics;
    if (statics != null && holder.thread.getState() == Thread.State.BLOCKED) {
      for (Object monitor : statics.monitors()) {
        if (Thread.holdsLock(monitor)) {
          return true;
        }
      }
    }
    return false;
  }
}
