package dev.genet.internal.enclave;

import dev.genet.internal.base.Watch;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Secrecy;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An enclave thread's end of its lane, whichever side began to call on that. */
final class Worker {
  private static final int MOST_SPARE_CALLS = 8;

  final Thread thread;

  /** Only that thread uses it. */
  final Conversation conversation;

  /** What the codecs missed in this thread's current call. */
  final Set<String> misses = new LinkedHashSet<>();

  /** The innermost call from the host that runs on this thread. */
  @Nullable Frame frame;

  /** How many requests are open on the lane, unless an error has left more. */
  int depth;

  private final Workers workers;
  private @Nullable HostCall spare;
  private int spareCalls;
  private int flagsDue;

  Worker(Workers workers, Conversation conversation, Thread thread) {
    this.workers = workers;
    this.conversation = conversation;
    this.thread = thread;
  }

  /** One of the enclave's own threads gets a callback lane by this, which it keeps for life. */
  static Worker current() {
    Thread current = Thread.currentThread();
    return current instanceof LaneThread
        ? ((LaneThread) current).worker
        : CallbackLanes.takeForCurrentThread();
  }

  /** Null on one of the enclave's own threads that has never called the host. */
  static @Nullable Worker currentIfAny() {
    Thread current = Thread.currentThread();
    return current instanceof LaneThread
        ? ((LaneThread) current).worker
        : CallbackLanes.ofCurrentThread();
  }

  Dispatcher dispatcher() {
    return workers.dispatcher;
  }

  /** Close the result once its answer is decoded. */
  HostCall newHostCall() {
    HostCall call = spare;
    if (call == null) {
      return new HostCall(this, workers.byteLimit);
    }
    spare = call.next;
    spareCalls--;
    return call;
  }

  void keep(HostCall closed) {
    // One that was closed under a secret branch would make the next call secret.
    if (spareCalls < MOST_SPARE_CALLS && !Secrecy.isOn()) {
      closed.next = spare;
      spare = closed;
      spareCalls++;
    }
  }

  /** Sends a call or a reply. If it throws, it may be repeated. */
  void send(Reply reply) throws ChannelClosedException {
    conversation.unwindTo(depth);
    if (reply.signal != Signal.FAILED) {
      flagsDue |= workers.memory.flags() | (Watch.hasShutdownHooks() ? Flags.HAS_HOOKS : 0);
      // On a callback lane this news could come too late to keep the host from exiting.
      if (reply.signal.role == Signal.Role.REPLY && thread instanceof LaneThread) {
        flagsDue |= workers.threads.flags();
      }
    }
    reply.announceHandles(conversation);
    conversation.pass(reply.signal, flagsDue, reply.message);
    flagsDue = 0;
  }

  /** After an error, so that the host need not wait until this thread next sends something. */
  void tryToUnwind() {
    try {
      conversation.unwindTo(depth);
    } catch (ChannelClosedException | VirtualMachineError again) {
      // The caller hears of the first error.
    }
  }
}
