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
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call, from the caller's arguments to its result or exception. */
final class Call implements Runnable {
  private final Connection connection;
  private final int number;
  private final EntryMethod method;
  private final @Nullable Object underConstruction;
  private LanePool.@Nullable Seat seat;
  private int interruptsSent;

  Call(Connection connection, int number, @Nullable Object underConstruction) {
    this.connection = connection;
    this.number = number;
    this.method = connection.boundary.methods.get(number);
    this.underConstruction = underConstruction;
  }

  @Nullable Object run(@Nullable Object[] arguments) throws Throwable {
    // Encoding and decoding may run application code that calls the enclave, so they hold no lane.
    Message request = new Message(connection.boundary.byteLimit);
    int start;
    List<Object> sent;
    try {
      start = request.putCount(number).size();
      Encoder encoder = new Encoder(connection.types, handlesFor(arguments), request);
      sent =
          (isEquals() ? encoder : encoder.namingUnlistedClasses())
              .encode(connection.linkage.rootsOf(method, arguments));
    } catch (Refusal e) {
      if (isEquals() && !e.isOverLimit()) {
        return false;
      }
      throw new InputRejectedException(
          "The input of " + method + " cannot cross: " + e.getMessage() + ".", e.getCause());
    }

    Replay callbacks = new Replay(connection, arguments);
    Delivery reply = exchange(request, callbacks);

    Object outcome;
    try {
      Cursor head = reply.message.cursor();
      Handles handles = connection.proxies;
      if (underConstruction != null && reply.signal == Signal.RETURNED) {
        handles = connection.proxies.adopting(underConstruction, head.getLong());
      }
      Types types = connection.types;
      Graph before =
          reply.signal == Signal.REFUSED
              ? null
              : Graph.ofSent(types, handles, request, start, sent);
      @Nullable Object[] roots =
          Graph.ofReply(types, handles, reply.message, head.position(), before).build();
      connection.linkage.statics.applyReply(roots);
      outcome = roots[0];
    } catch (Refusal e) {
      throw new EnclaveException(
          "The reply of " + method + " cannot be used: " + e.getMessage() + ".", e.getCause());
    }
    callbacks.throwIfAnyFailed();
    if (reply.signal == Signal.REFUSED && outcome instanceof InputRejectedException && isEquals()) {
      return false;
    }
    if (reply.signal != Signal.RETURNED) {
      throw withHostFrames((Throwable) Objects.requireNonNull(outcome));
    }
    return outcome;
  }

  private Handles handlesFor(@Nullable Object[] arguments) {
    Object receiver = method.kind == EntryMethod.Kind.VIRTUAL ? arguments[0] : null;
    return receiver != null && HostSubclasses.isInstance(receiver)
        ? HostSubclasses.withReceiver(receiver, connection.proxies)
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

  private Delivery exchange(Message request, Replay callbacks) {
    boolean interrupted = false;
    try {
      LanePool.Seat taken = connection.lanes.take();
      seat = taken;
      Delivery reply;
      try {
        taken.calls++;
        interrupted = Thread.interrupted();
        taken.lane.send(Signal.CALL, interrupted ? Flags.INTERRUPTED : 0, request, this);
        reply = awaitReply(taken.lane, callbacks);
      } catch (RuntimeException | Error e) {
        // The lane is left in the middle of a call, and cannot be used again.
        connection.stop();
        throw e;
      } finally {
        connection.lanes.giveBack(taken);
      }
      int delivered = reply.flags >>> Flags.INTERRUPTS_SHIFT;
      interrupted =
          (reply.flags & Flags.INTERRUPTED) != 0
              || delivered != (interruptsSent & Flags.INTERRUPTS_MASK);
      heed(reply.flags);
      return reply;
    } catch (ChannelClosedException e) {
      interrupted |= interruptsSent > 0;
      throw connection.failure(method);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Delivery awaitReply(Lane lane, Replay callbacks) throws ChannelClosedException {
    while (true) {
      Delivery next = lane.receive(Integer.MAX_VALUE, this);
      if (next.tooLarge) {
        throw new OutOfMemoryError("The host has no memory for a reply of " + method);
      } else if (next.signal == Signal.CALLBACK) {
        callbacks.run(next.message);
      } else if (next.signal.isBatch()) {
        Feeding.serve(next, lane, this);
      } else if (next.signal == Signal.PRINT_LATER) {
        Output.print(next.message);
      } else if (next.signal == Signal.PRINT) {
        Output.print(next.message);
        lane.send(Signal.PRINTED, 0, new Message(0), this);
      } else {
        return next;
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
  private boolean isEquals() {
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
