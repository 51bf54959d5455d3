package dev.genet.internal.enclave;

import dev.genet.internal.base.WatchedThread;
import dev.genet.internal.channel.Activity;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.concurrent.locks.LockSupport;

/** The partner of one host thread. It serves the outermost calls on that thread's lane. */
final class LaneThread extends WatchedThread {
  /** Later threads keep only small buffers between calls, or a thousand would fill the heap. */
  private static final int THREADS_WITH_LARGE_BUFFERS = 32;

  private static final int SMALL_BUFFER = 4096;

  final Worker worker;

  final int index;

  private final Workers workers;
  private final Conversation conversation;
  private Frame frame;
  private Stage stage = Stage.NEW;
  private Reply outcome = Reply.NOTHING;
  private boolean hasServed;
  private volatile boolean inCall;

  private enum Stage {
    NEW,
    IDLE,
    RECEIVED,
    /** Holds while the call runs, and so also after it has run out of memory. */
    DISPATCHED,
    ANSWERING,
    ANSWERED,
    GONE
  }

  LaneThread(Workers workers, int index, Conversation conversation, String name) {
    super(name);
    this.workers = workers;
    this.index = index;
    this.conversation = conversation;
    worker = new Worker(workers, conversation, this);
    frame = new Frame(worker, workers.byteLimit);
  }

  /** One of {@link Activity}. */
  int activity() {
    if (!inCall) {
      return Activity.IDLE;
    } else if (LockSupport.getBlocker(this) instanceof Lane) {
      return Activity.WAITING_FOR_HOST;
    }
    return Activity.isMoving(this) ? Activity.MOVING : Activity.BLOCKED;
  }

  boolean isInCall() {
    return inCall;
  }

  boolean runsACall() {
    return inCall && getState() == State.RUNNABLE;
  }

  /** Whether its call waits for something in the enclave, with a time limit or without. */
  boolean waitsInACall() {
    return inCall && getState() != State.RUNNABLE && activity() != Activity.WAITING_FOR_HOST;
  }

  /** Any step may meet a full heap, and is then repeated. Only the call itself is not. */
  @Override
  public void run() {
    try {
      while (stage != Stage.GONE) {
        try {
          advance();
        } catch (VirtualMachineError e) {
          if (stage == Stage.DISPATCHED) {
            // They may be what fills the heap.
            frame.request.message.clear();
            frame.clearReply();
          }
          workers.headroom.await(e);
        }
      }
    } catch (ChannelClosedException goneOrCorrupt) {
      // Nothing more can be read from this lane. The others go on for as long as the host does.
    } catch (RuntimeException | Error e) {
      OwnProcess.die(e);
    }
  }

  /** Goes on from its stage until it has answered a call or given up the lane. */
  private void advance() throws ChannelClosedException {
    if (stage == Stage.NEW) {
      workers.threads.watchChildren();
      conversation.interrupts.bind();
      stage = Stage.IDLE;
    }
    if (stage == Stage.IDLE) {
      conversation.receive(frame.request);
      stage = Stage.RECEIVED;
    }
    if (stage == Stage.RECEIVED) {
      if (!obey(frame.request)) {
        begin();
        end(workers.dispatcher.dispatch(frame));
      }
    } else if (stage == Stage.DISPATCHED) {
      end(workers.dispatcher.withoutMemory(frame.progress));
    }
    if (stage == Stage.ANSWERING) {
      worker.send(outcome);
      stage = Stage.ANSWERED;
      outcome = Reply.NOTHING;
      worker.depth = 0;
    }
    if (stage == Stage.ANSWERED) {
      boolean shrinks = index >= THREADS_WITH_LARGE_BUFFERS && frame.exceeds(SMALL_BUFFER);
      frame.clearReply();
      if (shrinks) {
        conversation.release(frame.request);
        frame = new Frame(worker, workers.byteLimit);
      }
      stage = Stage.IDLE;
    }
  }

  private void begin() {
    hasServed = true;
    inCall = true;
    worker.frame = frame;
    worker.depth = conversation.lane.depth();
    HostServices.heed(frame.request.flags);
    conversation.interrupts.take(frame.request.flags);
    stage = Stage.DISPATCHED;
  }

  /** Allocates nothing. */
  private void end(Reply due) {
    outcome = due;
    stage = Stage.ANSWERING;
    frame.end();
    worker.frame = null;
    inCall = false;
  }

  /** Returns false for a call, and for a malformed order, which is refused like any non-call. */
  private boolean obey(Delivery untrusted) throws ChannelClosedException {
    boolean empty = untrusted.message.size() == 0;
    if (untrusted.signal == Signal.ASSIGN) {
      return assign(untrusted.cursor());
    } else if (untrusted.signal == Signal.END && empty) {
      workers.leave(index, conversation.lane);
      stage = Stage.GONE;
      return true;
    } else if (untrusted.signal == Signal.HAS_STATE && empty) {
      Message answer = new Message(1);
      if (ThreadState.exists(this, workers.threads.tripwire)) {
        answer.putBoolean(true);
      }
      conversation.lane.send(Signal.ANSWER, 0, answer, conversation.interrupts);
      stage = Stage.IDLE;
      return true;
    }
    return false;
  }

  private boolean assign(Cursor untrusted) {
    String name;
    boolean daemon;
    try {
      name = untrusted.getText();
      daemon = untrusted.getBoolean();
    } catch (Refusal malformed) {
      return false;
    }
    if (hasServed || daemon != isDaemon()) {
      workers.handOver(index, name, daemon);
      stage = Stage.GONE;
    } else {
      setName(name);
      stage = Stage.IDLE;
    }
    return true;
  }
}
