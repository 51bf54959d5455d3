package dev.genet.internal.host;

import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.AnswerLinks;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Guide;
import dev.genet.internal.codec.HostLinks;
import dev.genet.internal.codec.Rebase;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Refusal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers the enclave's calls of the host's objects. The jail protects the host from the enclave,
 * so this trusts nothing in a call either.
 */
final class HostCalls {
  private final Connection connection;
  private final Linkage linkage;

  /** One call, once it is decoded. */
  private static final class Request {
    final EntryMethod method;
    final int rule;
    final int index;
    final long[] bits;
    @Nullable Graph arguments;

    /** The innermost call with values that waits for this one. */
    @Nullable SharedInput enclosing;

    /** Set before the callback runs if its arguments have links. */
    @Nullable AnswerLinks links;

    Request(EntryMethod method, int rule, int index, long[] bits) {
      this.method = method;
      this.rule = rule;
      this.index = index;
      this.bits = bits;
    }
  }

  HostCalls(Connection connection, Linkage linkage) {
    this.connection = connection;
    this.linkage = linkage;
  }

  /** Writes the answer, and returns its signal. */
  Signal answer(Delivery call, Outbox reply, @Nullable SharedInput enclosing) {
    HostLinks paused = null;
    try {
      Cursor untrusted = call.cursor();
      int number = untrusted.getCount();
      CallbackTable.Export callee = connection.callbacks.get(untrusted.getLong());
      int index = indexOf(call.signal == Signal.CALLBACK ? number : -1, callee.stub);
      EntryMethod method = linkage.boundary.callbacks.methods.get(number);
      Request request = new Request(method, untrusted.getCount(), index, method.getBits(untrusted));
      Objects.requireNonNull(linkage.guide).requireRuleOf(callee.stub, request.rule);
      Object receiver = linkage.flows == null ? callee.object : linkage.flows.receiverOf(callee);
      @Nullable Object[] references = {receiver};
      request.enclosing = enclosing;
      if (method.takesReferences) {
        request.arguments =
            Graph.ofCallback(
                linkage.types, connection.incoming, call.message, untrusted.position());
        if (enclosing != null && request.arguments.hasLinks()) {
          HostLinks links = enclosing.links();
          links.pausePolling(true);
          paused = links;
          Rebase arguments = new Rebase(request.arguments, links, false);
          references = arguments.apply().clone();
          request.links = new AnswerLinks(links, arguments);
        } else {
          references = request.arguments.build().clone();
        }
        if (references.length != linkage.operandsOf(number).count()) {
          throw Refusal.malformed("the number of arguments is wrong");
        }
        references[0] = receiver;
        linkage.operandsOf(number).check(references);
      }
      reply.answering = callee.object instanceof FollowUp ? (FollowUp) callee.object : null;
      return run(request, linkage.invoker(), number, references, reply);
    } catch (Refusal e) {
      e.passOnIfOfStack();
      return refuse(e.getMessage(), reply);
    } catch (ReflectiveOperationException | LinkageError e) {
      return refuse(
          "it cannot be linked: " + e + ". Use the class path that was partitioned [GEN628]",
          reply);
    } finally {
      if (paused != null) {
        paused.pausePolling(false);
      }
    }
  }

  /** Takes what the enclave has dropped. */
  void release(Cursor untrusted) {
    while (untrusted.remaining() > 0) {
      connection.callbacks.release(untrusted.getLong(), untrusted.getLong(), untrusted.getLong());
    }
  }

  /** Only the methods that the enclave's code calls are offered, and only on their own objects. */
  private int indexOf(int untrustedMethod, int stub) {
    int[] offered = linkage.boundary.callbacks.stubs.get(stub).methods;
    for (int index = 0; index < offered.length; index++) {
      if (offered[index] == untrustedMethod) {
        return index;
      }
    }
    throw Refusal.malformed("it calls no method that the host offers");
  }

  private Signal run(
      Request request, Invoker invoker, int number, @Nullable Object[] references, Outbox reply) {
    Object result;
    try {
      result = invoker.invoke(number, request.bits, references);
    } catch (Throwable thrown) {
      return threw(request, thrown, reply);
    }
    if (request.method.returnsPrimitive) {
      reply.workspace.message.putLong(request.bits[0]);
    }
    if (result != null || request.arguments != null) {
      encode(request, encoder(request, false, reply), result);
    }
    return Signal.RETURNED;
  }

  private Signal threw(Request request, Throwable thrown, Outbox reply) {
    try {
      encode(
          request,
          encoder(request, true, reply)
              .droppingTransients()
              .generalizingExceptions(linkage.generalizesExceptions),
          thrown);
      reply.thrown = thrown;
      return Signal.THREW;
    } catch (Refusal e) {
      e.passOnIfOfStack();
      throw new Refusal("it threw " + thrown + ", which cannot cross: " + e.getMessage());
    }
  }

  private static void encode(Request request, Encoder encoder, @Nullable Object outcome) {
    if (request.links != null) {
      request.links.encode(encoder, outcome);
    } else if (request.enclosing != null) {
      new AnswerLinks(request.enclosing.links(), null).encode(encoder, outcome);
    } else {
      encoder.encode(outcome);
    }
  }

  private Encoder encoder(Request request, boolean threw, Outbox reply) {
    Guide guide = Objects.requireNonNull(linkage.guide);
    return new Encoder(
            linkage.types, new HostHandles(connection, connection.proxies, reply), reply.workspace)
        .replyingTo(request.arguments)
        .borrowingArrays(true)
        .namingUnlistedClasses()
        .along(guide.routeOfAnswer(request.rule, request.index, threw, request.arguments));
  }

  private static Signal refuse(@Nullable String reason, Outbox reply) {
    reply.clear();
    reply.workspace.message.putText(String.valueOf(reason));
    return Signal.REFUSED;
  }
}
