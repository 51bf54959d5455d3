package dev.genet.internal.enclave;

import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Links;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import org.jspecify.annotations.Nullable;

/** A call from the host. It is used for call after call, so that an empty one allocates nothing. */
final class Frame {
  final Worker worker;
  final Delivery request;
  final Dispatcher.Progress progress = new Dispatcher.Progress();

  /** That of the call to the host in which this one nests. Null for an outermost call. */
  @Nullable Object guard;

  /** The call from the host that ran on this thread when this one came, if any. */
  @Nullable Frame outer;

  /** Null for a bare call, and until it is built. */
  @Nullable Graph input;

  private @Nullable Links links;
  private final int byteLimit;
  private final @Nullable Object[] receiver = new Object[1];
  private @Nullable Workspace reply;

  Frame(Worker worker, int byteLimit) {
    this.worker = worker;
    this.byteLimit = byteLimit;
    request = new Delivery(byteLimit);
  }

  /** The arguments of a bare call. With taint on the array is fresh, or it might keep a label. */
  @Nullable Object[] holding(Object entryObject) {
    if (Secrecy.isOn()) {
      return new Object[] {entryObject};
    }
    receiver[0] = entryObject;
    return receiver;
  }

  /** The objects of this call and of those that enclose it. Null if none has values. */
  @Nullable Links links() {
    if (links == null) {
      Links above = outer == null ? null : outer.links();
      if (input == null) {
        return above;
      }
      int level = 0;
      for (Frame other = outer; other != null; other = other.outer) {
        level += other.request.signal == Signal.CALL ? 1 : 0;
      }
      links = new Links(above, level, input);
    }
    return links;
  }

  /** The same, but null where a reply can have no object that needs a link. */
  @Nullable Links linksOfReply() {
    return outer == null ? links : links();
  }

  /** Empty. Fresh with taint on, like the arguments. */
  Workspace replySpace() {
    if (reply == null || Secrecy.isOn()) {
      reply = new Workspace(new Message(byteLimit));
    }
    return reply;
  }

  /** Its objects may have filled the heap. Allocates nothing. */
  void dropInput() {
    input = null;
    links = null;
  }

  /** The method has ended, and its reply is yet to be sent. Allocates nothing. */
  void end() {
    receiver[0] = null;
    guard = null;
    outer = null;
  }

  /** Its reply has been sent, or never will be. Allocates nothing. */
  void clearReply() {
    if (reply != null) {
      reply.clear();
    }
  }

  /** Whether its messages have outgrown a small buffer. Call it before they are cleared. */
  boolean exceeds(int bytes) {
    return request.message.size() > bytes || (reply != null && reply.message.size() > bytes);
  }
}
