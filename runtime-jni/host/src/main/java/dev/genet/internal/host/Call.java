package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Guide;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.codec.HostLinks;
import dev.genet.internal.codec.Rebase;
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
  private @Nullable SharedInput input;

  /** Keeps the proxy from being collected, and its entry object from being freed. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Object receiver;

  Call(Connection connection) {
    this.connection = connection;
    exchange = new Exchange(connection);
    workspace = exchange.request.workspace;
    request = workspace.message;
    reply = exchange.reply;
  }

  /**
   * Takes and returns operands as {@link Gate#call} does. {@code proxy} is the receiver, or what a
   * constructor initializes. However this ends, {@link #finish} must follow.
   */
  @Nullable Object run(
      int number,
      @Nullable Object proxy,
      long[] bits,
      @Nullable Object @Nullable [] references,
      long now)
      throws Throwable {
    EntryMethod method = connection.boundary.methods.get(number);
    began = now;
    receiver = proxy;
    if (proxy == null || method.kind != EntryMethod.Kind.CONSTRUCTOR) {
      return run(number, method, proxy, bits, references);
    }
    // A proxy may be constructed again, and must not seem to have an object if that fails.
    Handle earlier = Proxies.handleOf(proxy);
    boolean constructed = false;
    try {
      connection.proxies.reserve(proxy);
      Object made = run(number, method, proxy, bits, references);
      constructed = true;
      return made;
    } finally {
      if (!constructed && earlier != null) {
        Proxies.tie(proxy, earlier);
      }
    }
  }

  /** Makes this ready for another call. If it throws, it may be repeated. */
  void finish() {
    exchange.finish();
    if (input != null) {
      input.end();
      input = null;
    }
    receiver = null;
  }

  /** Whether the method may never end, so that the caller must leave {@link #finish} to others. */
  boolean isGivenUp() {
    return exchange.leftFrozen() || (input != null && input.isGivenUp());
  }

  private @Nullable Object run(
      int number,
      EntryMethod method,
      @Nullable Object proxy,
      long[] bits,
      @Nullable Object @Nullable [] references)
      throws Throwable {
    // Only a call with values has a table for the links of its callbacks' results.
    boolean bare =
        references == null
            && !connection.linkage.statics.areUsedBy(number)
            && !connection.types.linksResults;
    // Encoding and decoding may run application code that calls the enclave, so they hold no lane.
    Encoder sent = null;
    try {
      if (bare) {
        writeHead(number, method, proxy, bits);
      } else {
        sent =
            encode(
                number,
                method,
                proxy,
                bits,
                references != null ? references : withoutReferences(method, proxy));
      }
    } catch (Refusal e) {
      if (method.isEquals() && !e.isOverLimit()) {
        return null;
      }
      exchange.passOnOverflowIfNested(e);
      throw cannotCross(method, e);
    }
    exchange(bare ? Signal.BARE_CALL : Signal.CALL, method);
    return outcome(method, bits, sent);
  }

  static @Nullable Object[] withoutReferences(EntryMethod method, @Nullable Object proxy) {
    int receivers = method.kind == EntryMethod.Kind.VIRTUAL ? 1 : 0;
    @Nullable Object[] references = new Object[receivers + method.primitives];
    Arrays.fill(references, 0, receivers, proxy);
    return references;
  }

  /** {@code numbered} is the proxy whose handle the head has, if any. */
  private void writeHead(int number, EntryMethod method, @Nullable Object numbered, long[] bits) {
    request.putCount(number);
    if (numbered != null) {
      request.putLong(Objects.requireNonNull(Proxies.handleOf(numbered)).number);
    }
    method.putBits(bits, request);
  }

  private Encoder encode(
      int number,
      EntryMethod method,
      @Nullable Object proxy,
      long[] bits,
      @Nullable Object[] references) {
    SharedInput shared = new SharedInput(connection.linkage, number, workspace);
    input = shared;
    exchange.input = shared;
    return shared.snapshot(
        () -> {
          exchange.request.clear();
          writeHead(
              number, method, method.kind == EntryMethod.Kind.CONSTRUCTOR ? proxy : null, bits);
          @Nullable Object[] roots = shared.withStatics(references);
          Encoder encoder =
              encoderOf(number, handlesFor(method, references))
                  .borrowingArrays(shared.isOnlyRead());
          return (method.isEquals() ? encoder : encoder.namingUnlistedClasses()).encode(roots);
        });
  }

  private Encoder encoderOf(int number, Handles proxies) {
    Guide guide = connection.linkage.guide;
    return guide == null
        ? new Encoder(connection.types, proxies, workspace)
        : new Encoder(
                connection.types, new HostHandles(connection, proxies, exchange.request), workspace)
            .along(guide.routeOfCall(number));
  }

  /** Where {@code equals} cannot be asked, this leaves its result false. */
  private @Nullable Object outcome(EntryMethod method, long[] bits, @Nullable Encoder sent)
      throws Throwable {
    Object outcome = null;
    try {
      Cursor head = reply.cursor();
      if (reply.signal == Signal.RETURNED && method.returnsPrimitive) {
        bits[0] = head.getLong();
      }
      if (head.remaining() > 0) {
        Encoder answered = reply.signal == Signal.REFUSED ? null : sent;
        Graph graph =
            Graph.ofReply(
                connection.types, connection.incoming, reply.message, head.position(), answered);
        outcome = (answered == null || input == null ? build(graph) : input.copyBack(graph))[0];
      }
    } catch (Refusal e) {
      exchange.passOnOverflowIfNested(e);
      throw new EnclaveException(
          "The reply of " + method + " cannot be used: " + e.getMessage() + ".", e.getCause());
    }
    throwAnyHostFailure();
    if (reply.signal == Signal.REFUSED
        && outcome instanceof InputRejectedException
        && method.isEquals()) {
      // Collections compare an entry object with whatever else they hold.
      return null;
    }
    if (reply.signal != Signal.RETURNED) {
      if (outcome instanceof OutOfMemoryError) {
        ((Throwable) outcome)
            .addSuppressed(
                new EnclaveException(
                    "It was the enclave that lacked the memory. To give it more, raise <Jvm heap=\"...\"/> in genet.xml. [GEN654]"));
      }
      Throwable copy = (Throwable) Objects.requireNonNull(outcome);
      Throwable own = exchange.thrownByCallback();
      throw own != null && Rethrown.isCopyOf(own, enteredAs(own.getClass()), copy)
          ? own
          : withHostFrames(copy);
    }
    return outcome;
  }

  private Class<?> enteredAs(Class<?> thrown) {
    return connection.linkage.generalizesExceptions ? connection.types.enteringAs(thrown) : thrown;
  }

  /** For a reply to no objects. */
  private @Nullable Object[] build(Graph graph) {
    SharedInput enclosing = exchange.enclosing;
    if (enclosing == null || !graph.hasLinks()) {
      return graph.build();
    }
    HostLinks links = enclosing.links();
    links.pausePolling(true);
    try {
      return new Rebase(graph, links, false).apply();
    } finally {
      links.pausePolling(false);
    }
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

  private void exchange(Signal signal, EntryMethod method) {
    try {
      exchange.run(signal, began);
    } catch (ChannelClosedException e) {
      throw connection.failure(method);
    }
  }

  private void throwAnyHostFailure() throws Throwable {
    Throwable failure = exchange.outputFailure();
    if (failure != null) {
      throw failure;
    }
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
