package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Conversation;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Failure;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import org.jspecify.annotations.Nullable;

/**
 * A call to the host, from the encoding of its arguments to the decoding of its answer. Both may
 * run code that calls the host as well, which then gets another of these. Once closed, it is used
 * again.
 */
final class HostCall implements AutoCloseable {
  /** The next that is free. */
  @Nullable HostCall next;

  private final Worker worker;
  private final Conversation conversation;
  private final int byteLimit;

  /** For the calls that nest in this one. Its request also receives the answer. */
  private final Frame frame;

  private @Nullable Workspace workspace;

  HostCall(Worker worker, int byteLimit) {
    this.worker = worker;
    this.byteLimit = byteLimit;
    conversation = worker.conversation;
    frame = new Frame(worker, byteLimit);
  }

  /** Empty, for the request. Fresh with taint on, or it might keep a label. */
  Workspace workspace() {
    if (workspace == null || Secrecy.isOn()) {
      workspace = new Workspace(new Message(byteLimit));
    }
    return workspace;
  }

  /**
   * Sends a request, and serves the calls that nest in it, in frames that have this guard. Returns
   * a RETURNED, THREW or REFUSED, whose untrusted message lasts until this is closed.
   */
  Delivery send(Reply request, Object guard) {
    Delivery untrusted = frame.request;
    int depth = worker.depth;
    try {
      converse(request, guard, depth);
    } catch (ChannelClosedException e) {
      conversation.interrupts.restore();
      throw new EnclaveException("A call cannot reach the host: " + e.getMessage() + ". [GEN656]");
    } catch (RuntimeException | Error e) {
      conversation.failure = e;
      conversation.interrupts.restore();
      worker.tryToUnwind();
      throw e;
    }
    Failure.throwIfFailed(untrusted, "The host");
    Signal signal = untrusted.signal;
    if (signal != Signal.RETURNED && signal != Signal.THREW && signal != Signal.REFUSED) {
      throw refusal("the message is malformed: it is no answer [GEN603]");
    } else if (untrusted.tooLarge) {
      throw refusal(
          "it takes more than "
              + byteLimit
              + " bytes, or than there is memory for. Raise <Limits bytes> or <Jvm heap> in genet.xml [GEN620]");
    }
    return untrusted;
  }

  @Override
  public void close() {
    conversation.release(frame.request);
    frame.end();
    frame.clearReply();
    if (workspace != null) {
      workspace.clear();
    }
    worker.keep(this);
  }

  private void converse(Reply request, Object guard, int depth) throws ChannelClosedException {
    Delivery untrusted = frame.request;
    Reply outgoing = request;
    try {
      while (true) {
        worker.send(outgoing);
        worker.depth = depth;
        frame.clearReply();
        conversation.receive(untrusted);
        if (untrusted.signal.role == Signal.Role.REQUEST) {
          worker.depth = conversation.lane.depth();
        }
        HostServices.heed(untrusted.flags);
        conversation.interrupts.take(untrusted.flags);
        if (untrusted.signal.role != Signal.Role.REQUEST) {
          return;
        }
        outgoing = serveNested(guard);
      }
    } finally {
      worker.depth = depth;
      outgoing.cancel();
    }
  }

  /** It does not wait for memory, which the code further down this very stack may hold. */
  private Reply serveNested(Object guard) {
    Frame outer = worker.frame;
    frame.guard = guard;
    frame.outer = outer;
    worker.frame = frame;
    Reply reply;
    try {
      reply = worker.dispatcher().dispatch(frame);
    } catch (VirtualMachineError e) {
      reply = Reply.failure(e);
    } finally {
      worker.frame = outer;
    }
    frame.end();
    return reply;
  }

  private static InputRejectedException refusal(String reason) {
    return new InputRejectedException("The enclave refused the host's answer: " + reason + ".");
  }
}
