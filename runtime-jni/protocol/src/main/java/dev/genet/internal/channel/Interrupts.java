package dev.genet.internal.channel;

import dev.genet.EnclaveException;
import dev.genet.internal.wire.Message;
import org.jspecify.annotations.Nullable;

/**
 * Gives the two threads of a lane one interrupt status. It travels with each call and reply, to the
 * side that runs next. An interrupt of the side that waits is forwarded on the control lane.
 *
 * <p>That may overtake a call, or come too late for it. So each call and reply also says how many
 * interrupts its sender has forwarded, and how many it has been reached by. A side whose interrupt
 * did not reach the other raises it again itself.
 */
public final class Interrupts implements Runnable {
  private static final int COUNT_BITS = (Integer.SIZE - Flags.BITS) / 2;
  private static final int COUNT_MASK = (1 << COUNT_BITS) - 1;

  private final Channel channel;
  private final int lane;

  private volatile @Nullable Thread thread;
  private boolean running;

  /** The status that this side has taken from its thread, in case no reply brings it back. */
  private boolean owed;

  /** Whether the status is nobody's, until this side next sends a call or a reply. */
  private boolean disowned;

  private int forwarded;
  private boolean awaitsReceipt;

  /** Of the other side's interrupts: how many have been announced, and how many dealt with. */
  private int offered;

  private int received;

  Interrupts(Channel channel, int lane) {
    this.channel = channel;
    this.lane = lane;
  }

  /** Makes the current thread this side's. */
  public synchronized void bind() {
    thread = Thread.currentThread();
    running = false;
    owed = false;
    awaitsReceipt = false;
  }

  /** This side's thread runs next, because of a call or reply with these flags. */
  public synchronized void take(int untrustedFlags) {
    int theirs = untrustedFlags >>> (Flags.BITS + COUNT_BITS);
    int reached = (untrustedFlags >>> Flags.BITS) & COUNT_MASK;
    boolean overtaken = isAhead(offered, theirs);
    owed =
        (untrustedFlags & Flags.INTERRUPTED) != 0
            || overtaken
            || (awaitsReceipt && reached != forwarded);
    received = overtaken ? offered : theirs;
    offered = received;
    awaitsReceipt = false;
    restore();
  }

  /** This side's thread runs again, although a call or reply may have been lost. */
  public synchronized void restore() {
    Thread own = thread;
    if (owed && own != null && !disowned) {
      own.interrupt();
    }
    owed = false;
    running = true;
  }

  /** The other side has forwarded so many interrupts by now. */
  public synchronized void offer(int untrustedCount) {
    int count = untrustedCount & COUNT_MASK;
    Thread own = thread;
    if (isAhead(count, offered)) {
      offered = count;
      if (running && own != null && !disowned) {
        received = count;
        own.interrupt();
      }
    }
  }

  /**
   * Forwards an interrupt that came while this side's thread waited. If nobody hears, it throws.
   */
  @Override
  public void run() {
    int count;
    synchronized (this) {
      owed = true;
      awaitsReceipt = true;
      forwarded = (forwarded + 1) & COUNT_MASK;
      count = forwarded;
    }
    try {
      channel
          .controlLane()
          .post(Signal.INTERRUPT, new Message(Integer.MAX_VALUE).putCount(lane).putInt(count));
    } catch (ChannelClosedException e) {
      // The wait that called this fails next.
    }
    if (channel.isFrozen() && isOfCurrentThread()) {
      disown();
      Thread.currentThread().interrupt();
      throw givenUp();
    }
  }

  /** What an interrupted caller gets while the enclave is frozen. */
  public static EnclaveException givenUp() {
    return new EnclaveException(
        "The caller was interrupted while the enclave's process was stopped or frozen. The call may still take effect if that goes on. Let it go on, or end it with Enclave.stop. [GEN678]");
  }

  /** Has this side's thread look again at an interrupt that the other side has not answered. */
  synchronized void insist() {
    Thread own = thread;
    if (owed && !running && !disowned && own != null) {
      own.interrupt();
    }
  }

  /** This side's thread has left the call, which only Genet's own interrupt has reached. */
  public synchronized void disown() {
    disowned = true;
  }

  /** The other side runs next. Returns the flags that tell it the status. */
  synchronized int pass() {
    running = false;
    disowned = false;
    owed |= Thread.interrupted();
    return counts() | (owed ? Flags.INTERRUPTED : 0);
  }

  /** The flags of a reply that leaves the status where it is. */
  synchronized int counts() {
    return (forwarded << COUNT_BITS | received) << Flags.BITS;
  }

  /** Keeps the status that a dropped call or reply brought. */
  synchronized void keep(int untrustedFlags) {
    owed |= (untrustedFlags & Flags.INTERRUPTED) != 0;
  }

  boolean isOfCurrentThread() {
    return thread == Thread.currentThread();
  }

  private static boolean isAhead(int count, int other) {
    return ((other - count) & COUNT_MASK) > COUNT_MASK / 2;
  }
}
