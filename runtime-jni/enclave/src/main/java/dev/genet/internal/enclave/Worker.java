package dev.genet.internal.enclave;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serves one call lane. Each host thread that is given the lane gets a fresh thread here. */
final class Worker {
  final Dispatcher.Progress progress = new Dispatcher.Progress();

  private final Lane lane;
  private final int byteLimit;
  private final Dispatcher dispatcher;
  private final ThreadWatch threads;
  private final MemoryWatch memory;
  private final Headroom headroom;

  /** Used for call after call, so that an empty one allocates nothing. */
  private final Delivery request;

  private final Workspace reply;
  private final @Nullable Object[] receiver = new Object[1];

  private volatile @Nullable Thread thread;
  private @Nullable Conduit conduit;
  private Reply outcome = Reply.NOTHING;
  private int replyFlags;
  private int callsFinished;
  private boolean inCall;
  private int interrupts;

  private enum Stage {
    NEW,
    IDLE,
    RECEIVED,
    /** Holds while the call runs, and so also after it has run out of memory. */
    DISPATCHED,
    ANSWERING,
    HANDED_OVER
  }

  /** The thread of a worker. The others that the enclave has are the application's. */
  static final class LaneThread extends Thread {
    final Worker worker;

    /** What the codecs missed in this thread's current call. */
    final Set<String> misses = new LinkedHashSet<>();

    /** Whether the caller may be busy in a callback, which may in turn wait for this thread. */
    boolean hasCallbacks;

    private Stage stage = Stage.NEW;

    LaneThread(Worker worker, String name) {
      super(name);
      this.worker = worker;
    }

    @Override
    public void run() {
      worker.serve(this);
    }
  }

  Worker(
      Lane lane,
      int byteLimit,
      Dispatcher dispatcher,
      ThreadWatch threads,
      MemoryWatch memory,
      Headroom headroom) {
    this.headroom = headroom;
    this.lane = lane;
    this.byteLimit = byteLimit;
    this.dispatcher = dispatcher;
    this.threads = threads;
    this.memory = memory;
    request = new Delivery(byteLimit);
    reply = new Workspace(new Message(byteLimit));
  }

  /** Null on a thread that the application started. */
  static @Nullable LaneThread currentThread() {
    Thread current = Thread.currentThread();
    return current instanceof LaneThread ? (LaneThread) current : null;
  }

  Lane lane() {
    return lane;
  }

  Dispatcher dispatcher() {
    return dispatcher;
  }

  /** The arguments of a bare call. With taint on the array is fresh, or it might keep a label. */
  @Nullable Object[] holding(Object entryObject) {
    if (Secrecy.isOn()) {
      return new Object[] {entryObject};
    }
    receiver[0] = entryObject;
    return receiver;
  }

  /** Fresh with taint on, like the arguments. */
  Workspace replySpace() {
    return Secrecy.isOn() ? new Workspace(new Message(byteLimit)) : reply;
  }

  /** That of the running call. */
  Conduit conduit() {
    if (conduit == null) {
      conduit = new Conduit(lane, byteLimit);
    }
    return conduit;
  }

  Thread newThread(String name, boolean daemon) {
    Thread next = new LaneThread(this, name);
    next.setDaemon(daemon);
    next.setContextClassLoader(ClassLoader.getSystemClassLoader());
    thread = next;
    return next;
  }

  /** An interrupt may come before its call has begun, or after it has ended. */
  synchronized void interrupt(int call) {
    Thread current = thread;
    if (call == callsFinished + 1 && current != null) {
      interrupts++;
      if (inCall) {
        current.interrupt();
      }
    }
  }

  boolean isBlocked() {
    Thread current = thread;
    synchronized (this) {
      return inCall && current != null && current.getState() != Thread.State.RUNNABLE;
    }
  }

  synchronized boolean runsOnAnotherThread() {
    return inCall && thread != Thread.currentThread() && !isBlocked();
  }

  /** Any step may meet a full heap, and is then repeated. Only the call itself is not. */
  private void serve(LaneThread self) {
    try {
      while (self.stage != Stage.HANDED_OVER) {
        try {
          advance(self);
        } catch (VirtualMachineError e) {
          if (self.stage == Stage.DISPATCHED) {
            // They may be what fills the heap.
            request.message.clear();
            reply.clear();
          }
          headroom.await(e);
        }
      }
    } catch (ChannelClosedException goneOrCorrupt) {
      // Nothing more can be read from this lane. The others go on for as long as the host does.
    } catch (RuntimeException | Error e) {
      OwnProcess.die(e);
    }
  }

  /** Goes on from the thread's stage until it has answered a call or given up the lane. */
  private void advance(LaneThread self) throws ChannelClosedException {
    if (self.stage == Stage.NEW) {
      threads.watchChildren();
      self.stage = Stage.IDLE;
    }
    if (self.stage == Stage.IDLE) {
      reply.clear();
      lane.dropUnreadAnswer(Lane.IGNORE);
      lane.receive(request, Lane.IGNORE);
      self.stage = Stage.RECEIVED;
    }
    if (self.stage == Stage.RECEIVED) {
      if (request.signal == Signal.ASSIGN && handOver()) {
        self.stage = Stage.HANDED_OVER;
        return;
      }
      begin((request.flags & Flags.INTERRUPTED) != 0);
      self.stage = Stage.DISPATCHED;
      end(self, dispatcher.dispatch(request, this));
    } else if (self.stage == Stage.DISPATCHED) {
      end(self, dispatcher.withoutMemory(progress));
    }
    replyFlags |= threads.flags() | memory.flags();
    outcome.announceHandles(lane);
    lane.send(outcome.signal, replyFlags, outcome.message, Lane.IGNORE);
    outcome = Reply.NOTHING;
    self.stage = Stage.IDLE;
  }

  /** Allocates nothing. */
  private void end(LaneThread self, Reply due) {
    outcome = due;
    self.stage = Stage.ANSWERING;
    receiver[0] = null;
    if (conduit != null) {
      conduit.close();
      conduit = null;
    }
    replyFlags = finish();
  }

  /** Returns false for a malformed assignment, which is then refused like any other non-call. */
  private boolean handOver() {
    try {
      Cursor untrusted = request.cursor();
      String name = untrusted.getText();
      boolean daemon = untrusted.getBoolean();
      // A thread made by its predecessor would inherit that one's InheritableThreadLocals.
      threads.startFresh(() -> newThread(name, daemon));
      return true;
    } catch (Refusal malformed) {
      return false;
    }
  }

  private synchronized void begin(boolean interrupted) {
    inCall = true;
    if (interrupted || interrupts > 0) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized int finish() {
    int flags = (interrupts & Flags.INTERRUPTS_MASK) << Flags.INTERRUPTS_SHIFT;
    inCall = false;
    interrupts = 0;
    callsFinished++;
    return Thread.interrupted() ? flags | Flags.INTERRUPTED : flags;
  }
}
