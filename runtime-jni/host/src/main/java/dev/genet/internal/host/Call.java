package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call, from the caller's arguments to its result or exception. It is used for one call
 * after another, so that its messages need no new memory.
 */
final class Call {
  /** These three are set only once the call is left to {@link AbandonedCalls}. */
  volatile @Nullable Thread caller;

  volatile @Nullable Call nextAbandoned;
  volatile boolean hasSalvager;

  private final Connection connection;
  private final Workspace workspace;
  private final Message request;
  private final Exchange exchange;
  private final Delivery reply;
  private long began;

  /** Keeps the proxy of a bare call from being collected, and its entry object from being freed. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Object receiver;

  Call(Connection connection) {
    this.connection = connection;
    request = new Message(connection.boundary.byteLimit);
    workspace = new Workspace(request);
    exchange = new Exchange(connection);
    reply = exchange.reply;
  }

  /**
   * {@code arguments} is null for a bare call. {@code proxy} is then its receiver, if it has one,
   * and otherwise what a constructor initializes. However this ends, {@link #finish} must follow.
   */
  @Nullable Object run(
      int number, @Nullable Object proxy, @Nullable Object @Nullable [] arguments, long now)
      throws Throwable {
    EntryMethod method = connection.boundary.methods.get(number);
    began = now;
    return arguments == null
        ? runBare(number, method, proxy)
        : runWith(number, method, proxy, arguments);
  }

  /** Makes this ready for another call. If it throws, it may be repeated. */
  void finish() {
    exchange.finish();
    workspace.clear();
    receiver = null;
  }

  private @Nullable Object runBare(int number, EntryMethod method, @Nullable Object proxy)
      throws Throwable {
    try {
      request.putCount(number);
      if (proxy != null) {
        receiver = proxy;
        request.putLong(Objects.requireNonNull(Proxies.handleOf(proxy)).number);
      }
    } catch (Refusal e) {
      throw cannotCross(method, e);
    }
    exchange(Signal.BARE_CALL, method, null);
    if (reply.message.size() > 0) {
      return outcome(method, null, null);
    }
    throwAnyHostFailure();
    return null;
  }

  private @Nullable Object runWith(
      int number,
      EntryMethod method,
      @Nullable Object underConstruction,
      @Nullable Object[] arguments)
      throws Throwable {
    // Encoding and decoding may run application code that calls the enclave, so they hold no lane.
    Encoder sent;
    try {
      request.putCount(number);
      sent = new Encoder(connection.types, handlesFor(method, arguments), workspace);
      (isEquals(method) ? sent : sent.namingUnlistedClasses())
          .encode(connection.linkage.rootsOf(method, arguments));
    } catch (Refusal e) {
      if (isEquals(method) && !e.isOverLimit()) {
        return false;
      }
      throw cannotCross(method, e);
    }
    exchange(Signal.CALL, method, arguments);
    return outcome(method, underConstruction, sent);
  }

  private @Nullable Object outcome(
      EntryMethod method, @Nullable Object underConstruction, @Nullable Encoder sent)
      throws Throwable {
    Object outcome;
    try {
      Cursor head = reply.cursor();
      Handles handles = connection.proxies;
      if (underConstruction != null && reply.signal == Signal.RETURNED) {
        handles = connection.proxies.adopting(underConstruction, head.getLong());
      }
      Encoder answered = reply.signal == Signal.REFUSED ? null : sent;
      @Nullable Object[] roots =
          Graph.ofReply(connection.types, handles, reply.message, head.position(), answered)
              .build();
      connection.linkage.statics.applyReply(roots);
      outcome = roots[0];
    } catch (Refusal e) {
      throw new EnclaveException(
          "The reply of " + method + " cannot be used: " + e.getMessage() + ".", e.getCause());
    }
    throwAnyHostFailure();
    if (reply.signal == Signal.REFUSED
        && outcome instanceof InputRejectedException
        && isEquals(method)) {
      return false;
    }
    if (reply.signal != Signal.RETURNED) {
      if (outcome instanceof OutOfMemoryError) {
        ((Throwable) outcome)
            .addSuppressed(
                new EnclaveException(
                    "It was the enclave that lacked the memory. To give it more, raise <Jvm heap=\"...\"/> in genet.xml. [GEN654]"));
      }
      throw withHostFrames((Throwable) Objects.requireNonNull(outcome));
    }
    return outcome;
  }

  private static InputRejectedException cannotCross(EntryMethod method, Refusal reason) {
    return new InputRejectedException(
        "The input of " + method + " cannot cross: " + reason.getMessage() + ".",
        reason.getCause());
  }

  private Handles handlesFor(EntryMethod method, @Nullable Object[] arguments) {
    Object first = method.kind == EntryMethod.Kind.VIRTUAL ? arguments[0] : null;
    return first != null && HostSubclasses.isInstance(first)
        ? HostSubclasses.withReceiver(first, connection.proxies)
        : connection.proxies;
  }

  private void exchange(
      Signal signal, EntryMethod method, @Nullable Object @Nullable [] arguments) {
    try {
      exchange.run(signal, request, arguments, began);
    } catch (ChannelClosedException e) {
      throw connection.failure(method);
    }
  }

  private void throwAnyHostFailure() throws Throwable {
    if (exchange.hostFailure != null) {
      throw exchange.hostFailure;
    }
  }

  /** Collections compare an entry object with whatever else they hold. */
  private static boolean isEquals(EntryMethod method) {
    return method.name.equals("equals") && method.descriptor.equals("(Ljava/lang/Object;)Z");
  }

  private static Throwable withHostFrames(Throwable thrown) {
    if (thrown.getStackTrace().length > 0) {
      Stream<StackTraceElement> host =
          Arrays.stream(new Throwable().getStackTrace())
              .filter(frame -> !frame.getClassName().startsWith("dev.genet.internal."));
      thrown.setStackTrace(
          Stream.concat(Arrays.stream(thrown.getStackTrace()), host)
              .toArray(StackTraceElement[]::new));
    }
    return thrown;
  }
}
