package dev.genet.internal.host;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Flags;
import dev.genet.internal.channel.Lane;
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
final class Call implements Runnable {
  private final Connection connection;
  private final Workspace workspace;
  private final Message request;
  private final Delivery reply = new Delivery(Integer.MAX_VALUE);
  private LanePool.@Nullable Seat seat;
  private int interruptsSent;
  private long began;
  private @Nullable Replay callbacks;

  /** Keeps the proxy of a bare call from being collected, and its entry object from being freed. */
  @SuppressWarnings("UnusedVariable")
  private @Nullable Object receiver;

  Call(Connection connection) {
    this.connection = connection;
    request = new Message(connection.boundary.byteLimit);
    workspace = new Workspace(request);
  }

  /**
   * {@code arguments} is null for a bare call. {@code proxy} is then its receiver, if it has one,
   * and otherwise what a constructor initializes.
   */
  @Nullable Object run(
      int number, @Nullable Object proxy, @Nullable Object @Nullable [] arguments, long now)
      throws Throwable {
    EntryMethod method = connection.boundary.methods.get(number);
    began = now;
    try {
      return arguments == null
          ? runBare(number, method, proxy)
          : runWith(number, method, proxy, arguments);
    } finally {
      workspace.clear();
      reply.message.clear();
      interruptsSent = 0;
      callbacks = null;
      receiver = null;
    }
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
    return reply.message.size() == 0 ? null : outcome(method, null, null);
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
    if (callbacks != null) {
      callbacks.throwIfAnyFailed();
    }
    if (reply.signal == Signal.REFUSED
        && outcome instanceof InputRejectedException
        && isEquals(method)) {
      return false;
    }
    if (reply.signal != Signal.RETURNED) {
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

  /** Passes on an interrupt that came while this call waited. */
  @Override
  public void run() {
    LanePool.Seat current = Objects.requireNonNull(seat);
    interruptsSent++;
    try {
      Message which = new Message(Integer.MAX_VALUE).putCount(current.number).putInt(current.calls);
      connection.channel.controlLane().post(Signal.INTERRUPT, which);
    } catch (ChannelClosedException e) {
      // The wait that called this fails next.
    }
  }

  private void exchange(
      Signal signal, EntryMethod method, @Nullable Object @Nullable [] arguments) {
    boolean interrupted = false;
    try {
      LanePool.Seat taken = connection.lanes.take(began);
      seat = taken;
      try {
        taken.calls++;
        interrupted = Thread.interrupted();
        taken.lane.send(signal, interrupted ? Flags.INTERRUPTED : 0, request, this);
        awaitReply(taken.lane, method, arguments);
      } catch (RuntimeException | Error e) {
        // The lane is left in the middle of a call, and cannot be used again.
        connection.stop();
        throw e;
      } finally {
        connection.lanes.giveBack(taken, began);
      }
      int delivered = reply.flags >>> Flags.INTERRUPTS_SHIFT;
      interrupted =
          (reply.flags & Flags.INTERRUPTED) != 0
              || delivered != (interruptsSent & Flags.INTERRUPTS_MASK);
      heed(reply.flags);
    } catch (ChannelClosedException e) {
      interrupted |= interruptsSent > 0;
      throw connection.failure(method);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void awaitReply(Lane lane, EntryMethod method, @Nullable Object @Nullable [] arguments)
      throws ChannelClosedException {
    while (true) {
      Delivery next = lane.receive(reply, this);
      if (next.tooLarge) {
        throw new OutOfMemoryError("The host has no memory for a reply of " + method);
      } else if (next.signal == Signal.CALLBACK) {
        if (callbacks == null) {
          callbacks = new Replay(connection, Objects.requireNonNull(arguments));
        }
        callbacks.run(next.message);
      } else if (next.signal.isBatch()) {
        Feeding.serve(next, lane, this);
      } else if (next.signal == Signal.PRINT_LATER) {
        Output.print(next.message);
      } else if (next.signal == Signal.PRINT) {
        Output.print(next.message);
        lane.send(Signal.PRINTED, 0, new Message(0), this);
      } else {
        return;
      }
    }
  }

  private void heed(int flags) {
    if ((flags & Flags.THREADS_STARTED) != 0) {
      connection.keeper.change(1);
    }
    if ((flags & Flags.MEMORY_LOW) != 0) {
      // Proxies are tiny, so this heap may feel no need to find the ones that were dropped.
      System.gc();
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
