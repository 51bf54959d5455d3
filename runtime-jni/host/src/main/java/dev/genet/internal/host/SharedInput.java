package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.internal.codec.CopyBack;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.HostLinks;
import dev.genet.internal.codec.Rebase;
import dev.genet.internal.codec.Remedy;
import dev.genet.internal.codec.SharedObjects;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.host.Turns.Keys;
import dev.genet.internal.host.Turns.Turn;
import dev.genet.internal.wire.Effect;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.ThreadSafety;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one call right where other threads use its input too. The steps are {@link #snapshot},
 * {@link #copyBack} and {@link #end}. Calls that may write the same shared object or static field
 * take turns over all three, and a reply that meets the host's own changes is refused.
 */
final class SharedInput {
  private static final int MOST_SNAPSHOTS = 4;

  /** Held while objects are copied, so that no snapshot has half of another call's changes. */
  private static final Turns COPYING = new Turns();

  /** Empties the workspace, and writes a request into it. It may be asked to do so again. */
  interface Encoding {
    /** It passes its roots through {@link #withStatics}. */
    Encoder encode();
  }

  final Linkage linkage;
  final EntryMethod method;

  /** Null if the method uses no shared static. */
  final @Nullable StaticsOfCall statics;

  /** Null for most calls, which have none. */
  @Nullable SharedObjects objects;

  /** Null unless the callee may be waiting for its input to change. */
  volatile @Nullable PolledInput polled;

  private final Workspace workspace;

  /** For each root. The receiver's are none, and the shared statics come last. */
  private byte[] effects;

  private @Nullable Encoder sent;
  private @Nullable TurnOfCall turn;
  private @Nullable Turn copying;
  private boolean calledBack;
  private @Nullable SharedInput outer;
  private int level;
  private @Nullable HostLinks links;

  /** Set where a callback has had objects of the input, once the reply has come. */
  private @Nullable Rebase rebase;

  SharedInput(Linkage linkage, int number, Workspace workspace) {
    this.linkage = linkage;
    this.workspace = workspace;
    method = linkage.boundary.methods.get(number);
    effects = linkage.boundary.effects[number];
    statics = linkage.statics.areUsedBy(number) ? new StaticsOfCall(linkage, number) : null;
  }

  /** Waits for the call's turn, and encodes the input as it is then. */
  Encoder snapshot(Encoding encoding) {
    if (statics != null) {
      turn().takeForStatics(statics);
    }
    List<Object> guarded = Collections.emptyList();
    List<Object> monitors = Collections.emptyList();
    for (int snapshots = 1; ; snapshots++) {
      long start = COPYING.time();
      try {
        encode(encoding, guarded, monitors);
      } catch (Refusal e) {
        // Another thread may have changed a collection, under a lock that is known only now.
        if (!(e.getCause() instanceof RuntimeException)
            || snapshots >= MOST_SNAPSHOTS
            || !anyRootHas(Effect.LOCKS.bit() | Effect.UNDER_LOCK.bit(), 0)) {
          throw e;
        }
        guarded = SharedObjects.metIn(workspace);
        monitors = likelyMonitorsAmong(guarded);
        continue;
      }
      SharedObjects shared = sharedObjectsOf(Objects.requireNonNull(sent), start);
      objects = shared;
      if (shared == null) {
        break;
      }
      workspace.message.settle();
      TurnOfCall.Taken taken = turn().takeFor(shared);
      boolean wasAlone = !guarded.isEmpty() && taken == TurnOfCall.Taken.ALREADY;
      if (taken == TurnOfCall.Taken.ANEW) {
        snapshots = 0;
      } else if (snapshots >= MOST_SNAPSHOTS
          || (wasAlone && hasAll(monitors, shared))
          || (shared.isConsistent() && (wasAlone || COPYING.isQuietSince(start, shared.all)))) {
        break;
      }
      guarded = shared.all;
      monitors = shared.monitors();
    }
    begin();
    return Objects.requireNonNull(sent);
  }

  /** Writes the stamps of the shared statics to the head, and appends their values to the roots. */
  @Nullable Object[] withStatics(@Nullable Object[] arguments) {
    int count = linkage.statics.count();
    @Nullable Object[] roots =
        count == 0 ? arguments : Arrays.copyOf(arguments, arguments.length + count);
    if (statics != null) {
      statics.read(roots, workspace.message, turn().stamp());
    }
    return roots;
  }

  /** The host's code has run in the middle of this call, and the enclave saw none of its writes. */
  void calledBack() {
    calledBack = true;
    workspace.message.settle();
  }

  /** Whether the callee neither changes its input nor expects others to. */
  boolean isOnlyRead() {
    return statics == null && !anyRootHas(~Effect.READS.bit(), 0);
  }

  void nestIn(@Nullable SharedInput enclosing) {
    outer = enclosing;
    level = enclosing == null ? 0 : enclosing.level + 1;
  }

  /** Made on demand, since that reads all of the request. */
  HostLinks links() {
    if (links == null) {
      HostLinks above = outer == null ? null : outer.links();
      links = new HostLinks(above, level, Objects.requireNonNull(sent), objects);
    }
    return links;
  }

  /** Builds the reply to the snapshot, applies all its changes or none, and returns its roots. */
  @Nullable Object[] copyBack(Graph reply) {
    PolledInput watched = polled;
    if (watched != null) {
      watched.requireUnchanged();
    }
    if (!reply.hasLinks() && (links == null || !links.anyCrossedAgain())) {
      return merge(reply);
    }
    HostLinks table = links();
    table.pausePolling(true);
    try {
      Rebase rebased = new Rebase(reply, table, true);
      rebase = rebased;
      sent = rebased.base;
      effects = rebased.effects(effects);
      if (objects != null || SharedObjects.mayBeIn(rebased.base, false, false)) {
        objects = new SharedObjects(rebased.base, effects, firstStatic());
      }
      @Nullable Object[] roots = merge(rebased.reply);
      if (outer != null) {
        rebased.settle();
      }
      return roots;
    } finally {
      table.pausePolling(false);
    }
  }

  private @Nullable Object[] merge(Graph reply) {
    String stale = calledBack ? staleStatic() : null;
    if (stale != null) {
      throw new Refusal(stale);
    }
    if (!CopyBack.isNeededFor(reply)
        && (statics == null || !statics.areAssignedBy(reply.roots(), false))) {
      return reply.build();
    }
    CopyBack changes = new CopyBack(reply, Objects.requireNonNull(sent), objects, rootNames());
    if (objects == null && statics == null) {
      changes.check(false);
      return changes.build(true);
    }
    List<Object> monitors = changes.monitors();
    exclusively(
        objects == null ? Collections.emptyList() : objects.all,
        monitors,
        () -> apply(reply, changes, monitors.size() <= Monitors.MOST));
    Monitors.wakeWaiters(monitors);
    if (statics != null) {
      Monitors.wakeWaiters(statics.monitors());
    }
    return reply.roots();
  }

  /** Any thread may call this once the caller is done, and again if it threw. */
  void end() {
    PolledInput watched = polled;
    if (watched != null) {
      watched.stopWatching();
    }
    stopCopying();
    if (turn != null) {
      turn.giveBack();
    }
  }

  /**
   * Whether the caller was interrupted so that it stops waiting for a reply that may never come.
   */
  boolean isGivenUp() {
    PolledInput watched = polled;
    return watched != null && watched.isGivenUp();
  }

  /** On the caller's thread: ends a call that {@link #isGivenUp}, and returns what to throw. */
  EnclaveException giveUp() {
    end();
    return Objects.requireNonNull(polled).failure();
  }

  /** Why the enclave's copies of the shared statics are out of date, if they are. */
  @Nullable String staleStatic() {
    Object key = statics == null ? null : statics.changed(-1);
    if (key == null && statics != null && objects != null) {
      key = objects.changedBelowStatic();
    }
    if (key == null) {
      return null;
    }
    Remedy remedy = remedyFor(key);
    return "the host changed "
        + remedy.path
        + " while "
        + method
        + " was calling back, and the enclave's copy does not show that. "
        + remedy.advice
        + " [GEN666]";
  }

  /** {@code key} is one of the shared objects, or the name of a shared static. */
  Remedy remedyFor(Object key) {
    return key instanceof String
        ? new Remedy((String) key)
        : Objects.requireNonNull(objects).remedyFor(key, rootNames());
  }

  private void begin() {
    if (turn != null) {
      turn.giveBackIfItOnlyReads();
    }
    if ((objects != null && objects.isPolled())
        || (statics != null && !statics.keysWith(Effect.POLLS.bit(), true).isEmpty())) {
      PolledInput watched = new PolledInput(this);
      polled = watched;
      watched.watch();
    }
  }

  private void apply(Graph reply, CopyBack changes, boolean underMonitors) {
    @Nullable Object[] roots = reply.roots();
    boolean whole =
        changes.changesThreadSafe() || (statics != null && statics.areAssignedBy(roots, true));
    changes.check(whole);
    if (statics != null) {
      statics.check(roots, whole);
    }
    roots = changes.build(underMonitors);
    if (statics != null) {
      statics.assign(roots);
    }
    try {
      changes.publish();
    } catch (Refusal e) {
      if (statics != null) {
        statics.takeBack(roots);
      }
      throw e;
    }
  }

  private void encode(Encoding encoding, List<Object> guarded, List<Object> monitors) {

    if (guarded.isEmpty() && monitors.isEmpty() && statics == null) {
      sent = encoding.encode();
    } else {
      exclusively(
          guarded,
          monitors,
          () -> {
            sent = encoding.encode();
            workspace.message.settle();
          });
    }
  }

  /** Keeps out other calls' copying, and the host's threads as far as they use these monitors. */
  private void exclusively(List<Object> guarded, List<Object> monitors, Runnable work) {
    List<Object> all = statics == null ? new ArrayList<>() : statics.monitors();
    if (monitors.size() <= Monitors.MOST) {
      all.addAll(monitors);
    }
    try {
      if (!guarded.isEmpty()) {
        copying = new Turn(this, new Keys(guarded), Keys.NONE);
        // A holder that is blocked may need a monitor of this thread's, and then copies nothing.
        boolean unused =
            COPYING.take(
                copying,
                (holder, key, nanos) ->
                    nanos < Turns.LOOK_NANOS || holder.thread.getState() != Thread.State.BLOCKED);
      }
      Monitors.holding(all, work);
    } finally {
      stopCopying();
    }
  }

  private void stopCopying() {
    if (copying != null) {
      COPYING.giveBack(copying);
      copying = null;
    }
  }

  private @Nullable SharedObjects sharedObjectsOf(Encoder encoded, long start) {
    boolean underLock = anyRootHas(Effect.UNDER_LOCK.bit(), 0);
    boolean anyMutable =
        statics != null
            || anyRootHas(Effect.LOCKS.bit() | Effect.POLLS.bit(), 0)
            || (underLock
                && (anyRootHas(Effect.UNDER_LOCK.bit(), Effect.WRITES.bit())
                    || !COPYING.isIdleSince(start)));
    return SharedObjects.mayBeIn(encoded, anyMutable, underLock)
        ? new SharedObjects(encoded, effects, firstStatic())
        : null;
  }

  private static boolean hasAll(List<Object> held, SharedObjects shared) {
    return !held.isEmpty()
        && held.size() <= Monitors.MOST
        && held.size() >= shared.monitors().size();
  }

  private List<Object> likelyMonitorsAmong(List<Object> met) {
    List<Object> monitors = new ArrayList<>();
    if (anyRootHas(Effect.LOCKS.bit(), 0)) {
      for (Object object : met) {
        if (object.getClass() == Object.class
            || ThreadSafety.of(object.getClass()) == ThreadSafety.SYNCHRONIZED) {
          monitors.add(object);
        }
      }
      // Without any such, the callee locks the arguments themselves, which come first.
      if (monitors.isEmpty()) {
        monitors.addAll(
            met.subList(0, Math.min(met.size(), Math.min(firstStatic(), Monitors.MOST))));
      }
    }
    return monitors;
  }

  private boolean anyRootHas(int anyOf, int allOf) {
    for (byte ofRoot : effects) {
      if ((ofRoot & anyOf) != 0 && (ofRoot & allOf) == allOf) {
        return true;
      }
    }
    return false;
  }

  private TurnOfCall turn() {
    if (turn == null) {
      turn = new TurnOfCall(this);
    }
    return turn;
  }

  private Remedy.Roots rootNames() {
    RootNames names =
        new RootNames(linkage, method, firstStatic() - (rebase == null ? 0 : rebase.extraRoots));
    return rebase == null ? names : rebase.names(method.toString(), names);
  }

  private int firstStatic() {
    return effects.length - linkage.statics.count();
  }
}
