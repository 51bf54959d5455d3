package dev.genet.internal.channel;

import dev.genet.internal.wire.Backend;
import dev.genet.internal.wire.Cursor;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One side of the shared memory. It has a lane for control, and one for printed output. Each host
 * thread that calls the enclave has a <i>call lane</i>, and each of the enclave's own threads that
 * calls the host has a <i>callback lane</i>. A lane has its own rings, so a call never waits for
 * another's frames, and it takes no memory until it is used.
 */
public final class Channel {
  /** The call lanes beyond the limit on threads, which are kept for interrupted callers. */
  public static final int RESERVE = 2;

  /** As in layout.h, these come first. Then call lanes and callback lanes alternate. */
  private static final int CONTROL = 0;

  private static final int CONSOLE = 1;
  private static final int SERVICE_LANES = 2;

  /** A low limit on calls is no reason to limit the enclave's own threads. */
  private static final int FEWEST_CALLBACK_LANES = 1024;

  private static final int MILLIS_BETWEEN_CHORES = 1000;

  /** An exiting HotSpot waits up to 300 ms for any thread that stays in native code. */
  private static final int MILLIS_WHILE_EXITING = 5;

  public final int callLanes;
  public final int callbackLanes;

  /** Of the callback lanes on the host, and of the call lanes in the enclave. */
  public final Vacancies vacancies;

  private final long address;
  private final int bellIn;
  private final boolean host;
  private final int byteLimit;
  private final LongConsumer receipts;
  private final Lane control;
  private final AtomicReferenceArray<@Nullable Conversation> conversations;
  private volatile boolean closed;
  private volatile boolean frozen;

  /** For a bell, in milliseconds, or 0 without a limit. */
  private volatile int longestWait;

  /** The descriptors that the two sides share. */
  public static final class Descriptors {
    final int memory;
    final int bellIn;
    final int bellOut;

    public Descriptors(int memory, int bellIn, int bellOut) {
      this.memory = memory;
      this.bellIn = bellIn;
      this.bellOut = bellOut;
    }
  }

  /**
   * The native library must be loaded.
   *
   * @param byteLimit for each call or reply that this side receives
   * @param receipts hears of each handle that the other side announces, once its message has been
   *     decoded or dropped. If it throws, it must have counted nothing.
   */
  public Channel(
      Descriptors descriptors,
      boolean host,
      Backend backend,
      int threads,
      int byteLimit,
      LongConsumer receipts)
      throws IOException {
    this.host = host;
    this.byteLimit = byteLimit;
    this.receipts = receipts;
    bellIn = descriptors.bellIn;
    longestWait = host ? MILLIS_BETWEEN_CHORES : 0;
    callLanes = threads + RESERVE;
    callbackLanes = Math.max(threads, FEWEST_CALLBACK_LANES);
    vacancies = new Vacancies(host ? callbackLanes : callLanes);
    int lanes = SERVICE_LANES + 2 * Math.max(callLanes, callbackLanes);
    conversations = new AtomicReferenceArray<>(lanes);
    address =
        Rings.map(descriptors.memory, descriptors.bellOut, lanes, host, backend != Backend.PROCESS);
    if (address == 0) {
      throw new IOException("the shared memory cannot be mapped");
    }
    control = new Lane(address, CONTROL);
  }

  public Lane controlLane() {
    return control;
  }

  public Conversation console() {
    return byNumber(CONSOLE);
  }

  public Conversation callLane(int index) {
    return byNumber(SERVICE_LANES + 2 * index);
  }

  public Conversation callbackLane(int index) {
    return byNumber(SERVICE_LANES + 2 * index + 1);
  }

  /** That of the lane with this {@link Lane#number}. */
  public Conversation byNumber(int number) {
    Conversation known = conversations.get(number);
    return known != null ? known : open(number);
  }

  /** Obeys a {@link Signal#INTERRUPT}. */
  public void interrupt(Cursor untrusted) {
    int number = untrusted.getCount();
    if (number >= SERVICE_LANES && number < conversations.length()) {
      byNumber(number).interrupts.offer(untrusted.getInt());
    }
  }

  /**
   * Wakes sleeping threads as their bells ring, and returns when the other side is gone. On the
   * host it runs {@code chore}, which must not block, at least once a second.
   */
  public void answerBells(Runnable chore) {
    int bell;
    while ((bell = Rings.awaitBell(address, bellIn, longestWait)) >= 0) {
      if (bell / 2 < conversations.length()) {
        wake(bell / 2, bell % 2 == 1);
      }
      chore.run();
    }
  }

  /** On the host: has the chore run now. */
  public synchronized void hastenChore() {
    if (!closed) {
      Rings.nudge(address);
    }
  }

  /** On the host: keeps {@link #answerBells} from delaying the JVM's exit. */
  public void expectExit() {
    longestWait = MILLIS_WHILE_EXITING;
    hastenChore();
  }

  /** While the other side is frozen, an interrupt ends a wait for it. Call this again and again. */
  public void setFrozen(boolean now) {
    frozen = now;
    for (int number = 0; now && number < conversations.length(); number++) {
      Conversation conversation = conversations.get(number);
      if (conversation != null) {
        conversation.interrupts.insist();
      }
    }
  }

  public boolean isFrozen() {
    return frozen;
  }

  public boolean isClosed() {
    return closed;
  }

  /** Fails every present and future wait, and frees the memory. Call it once. */
  public synchronized void close() {
    closed = true;
    control.close();
    for (int number = 0; number < conversations.length(); number++) {
      Conversation conversation = conversations.get(number);
      if (conversation != null) {
        conversation.lane.close();
      }
    }
    Rings.unmap(address);
  }

  private void wake(int number, boolean sender) {
    int index = (number - SERVICE_LANES) / 2;
    boolean calledOn = number >= SERVICE_LANES && number % 2 == (host ? 1 : 0);
    if (!sender && calledOn && index < (host ? callbackLanes : callLanes)) {
      vacancies.ring(index);
    }
    Conversation conversation = conversations.get(number);
    if (number == CONTROL) {
      control.wake(sender);
    } else if (conversation != null) {
      conversation.lane.wake(sender);
    }
  }

  private synchronized Conversation open(int number) {
    Conversation conversation = conversations.get(number);
    if (conversation == null) {
      Lane lane = new Lane(address, number);
      if (closed) {
        lane.close();
      }
      conversation = new Conversation(lane, new Interrupts(this, number), byteLimit, receipts);
      conversations.set(number, conversation);
    }
    return conversation;
  }
}
