package dev.genet.internal.enclave;

import dev.genet.internal.wire.Refusal;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets the runtime outlast a full heap. Whoever fills it usually fails soon, and frees it. Nothing
 * here allocates but the probe.
 */
final class Headroom {
  /** Enough to load the classes of a reply, whose initializers must not fail. */
  private static final int PROBE_BYTES = 1 << 20;

  private static final long PAUSE_NANOS = 100_000_000;

  /** A running call may yet give up its memory, so that is worth a longer wait. */
  private static final int PAUSES_WHILE_A_CALL_RUNS = 600;

  private static final int PAUSES_OTHERWISE = 10;

  private final AtomicReferenceArray<@Nullable LaneThread> threads;

  @SuppressWarnings("UnusedVariable") // The compiler must not drop the allocation.
  private volatile Object probe = this;

  Headroom(AtomicReferenceArray<@Nullable LaneThread> threads) {
    this.threads = threads;
  }

  boolean exists() {
    try {
      probe = new byte[PROBE_BYTES];
      return true;
    } catch (OutOfMemoryError full) {
      return false;
    } finally {
      probe = this;
    }
  }

  /**
   * Waits until the step that failed is worth repeating, or throws {@code failure} if memory was
   * not its cause. Ends the enclave if the heap stays full, since it could answer no call.
   */
  synchronized void await(VirtualMachineError failure) {
    OutOfMemoryError cause = Refusal.lackOfMemoryIn(failure);
    if (cause == null) {
      throw failure;
    }
    boolean interrupted = false;
    for (int pauses = 0, idle = 0; !exists(); pauses++) {
      idle = anotherCallRuns() ? 0 : idle + 1;
      if (idle > PAUSES_OTHERWISE || pauses > PAUSES_WHILE_A_CALL_RUNS) {
        OwnProcess.die(cause);
      }
      interrupted |= Thread.interrupted();
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean anotherCallRuns() {
    for (int i = 0; i < threads.length(); i++) {
      LaneThread thread = threads.get(i);
      if (thread != null && thread != Thread.currentThread() && thread.runsACall()) {
        return true;
      }
    }
    return false;
  }
}
