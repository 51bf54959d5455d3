package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Checks and decodes a call, runs it, and encodes what came of it. */
final class Dispatcher {
  /** Genet's own exceptions must get out even where the limit is tiny. */
  private static final int ROOM_FOR_REFUSALS = 1 << 20;

  private final Boundary boundary;
  private final Exports exports;
  private final Types types;
  private final AtomicReferenceArray<@Nullable Target> targets;

  Dispatcher(Boundary boundary, Exports exports) {
    this.boundary = boundary;
    this.exports = exports;
    types = new Types(boundary, ClassLoader.getSystemClassLoader());
    targets = new AtomicReferenceArray<>(boundary.methods.size());
  }

  Reply dispatch(Delivery request) {
    EntryMethod method = null;
    Graph input;
    Target target;
    @Nullable Object[] arguments;
    try {
      if (request.tooLarge) {
        throw Refusal.overByteLimit(boundary.byteLimit);
      }
      Cursor head = request.message.cursor();
      int untrustedNumber = head.getCount();
      if (untrustedNumber >= targets.length()) {
        throw Refusal.malformed("an unknown method number");
      }
      method = boundary.methods.get(untrustedNumber);
      input = Graph.ofRequest(types, exports.newBatch(), request.message, head.position());
      arguments = input.build();
      target = targetOf(untrustedNumber);
      target.check(arguments);
    } catch (Refusal e) {
      String what = method == null ? "a call" : "the input of " + method;
      return refuse(
          Misses.explain(
              new InputRejectedException(
                  "The enclave refused " + what + ": " + e.getMessage() + ".")));
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
      return refuse(new EnclaveException(method + " cannot be linked in the enclave: " + e));
    }

    Object result;
    try {
      result = target.invoke(arguments);
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable thrown) {
      return threw(method, input, Misses.explain(thrown));
    }
    Throwable missed = Misses.take();
    return missed != null ? threw(method, input, missed) : returned(method, input, result);
  }

  private Target targetOf(int number) throws ReflectiveOperationException {
    Target target = targets.get(number);
    if (target == null) {
      target = new Target(boundary.methods.get(number), ClassLoader.getSystemClassLoader());
      targets.set(number, target);
    }
    return target;
  }

  private Reply returned(EntryMethod method, Graph input, @Nullable Object result) {
    Exports.Batch batch = exports.newBatch();
    Message message = new Message(boundary.byteLimit);
    try {
      if (method.kind == EntryMethod.Kind.CONSTRUCTOR) {
        message.putLong(batch.numberAhead(Objects.requireNonNull(result)));
      }
      new Encoder(types, batch, message).replyingTo(input).encode(new Object[] {result});
      return new Reply(Signal.RETURNED, message);
    } catch (Refusal e) {
      batch.cancel();
      return blocked(method, e);
    }
  }

  private Reply threw(EntryMethod method, Graph input, Throwable thrown) {
    try {
      return encodeThrown(input, thrown, false);
    } catch (Refusal notWhole) {
      try {
        return encodeThrown(input, thrown, true);
      } catch (Refusal reason) {
        try {
          return encodeThrown(input, standIn(method, thrown, reason), false);
        } catch (Refusal e) {
          return blocked(method, e);
        }
      }
    }
  }

  private Reply encodeThrown(Graph input, Throwable thrown, boolean dropTransients) {
    Exports.Batch batch = exports.newBatch();
    Message message = new Message(boundary.byteLimit);
    Encoder encoder = new Encoder(types, batch, message).replyingTo(input);
    try {
      (dropTransients ? encoder.droppingTransients() : encoder).encode(thrown);
      return new Reply(Signal.THREW, message);
    } catch (Refusal e) {
      batch.cancel();
      throw e;
    }
  }

  private static Throwable standIn(EntryMethod method, Throwable thrown, Refusal reason) {
    String explanation =
        thrown instanceof EnclaveException
            ? String.valueOf(thrown.getMessage())
            : method + " threw " + thrown + ", which cannot cross: " + reason.getMessage() + ".";
    Throwable standIn = new EnclaveException(explanation);
    standIn.setStackTrace(thrown.getStackTrace());
    return standIn;
  }

  private Reply blocked(EntryMethod method, Refusal reason) {
    return refuse(
        new OutputBlockedException(
            "The output of " + method + " cannot cross: " + reason.getMessage() + "."));
  }

  /** Answers with an exception alone, as if the request had had no objects. */
  private Reply refuse(Throwable reason) {
    Message message = new Message(ROOM_FOR_REFUSALS);
    new Encoder(types, exports.newBatch(), message).encode(reason);
    return new Reply(Signal.REFUSED, message);
  }
}
