package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.LinkedOutput;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.codec.Types;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Operands;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Encodes all values that leave the enclave, in private memory. */
final class Replies {
  /** Genet's own exceptions must get out even where the limit is tiny. */
  private static final int ROOM_FOR_REFUSALS = 1 << 20;

  private final Boundary boundary;
  private final Types types;
  private final Exports exports;
  private final SharedStatics statics;

  Replies(Boundary boundary, Types types, Exports exports, SharedStatics statics) {
    this.boundary = boundary;
    this.types = types;
    this.exports = exports;
    this.statics = statics;
  }

  /** Writes to {@code workspace}, which is empty. A bare call has no {@code input}. */
  Reply returned(
      EntryMethod method,
      @Nullable Graph input,
      long[] bits,
      @Nullable Object result,
      Workspace workspace) {
    // Even a null may be a secret.
    boolean hasValues = input != null || result != null || Secrecy.isOn();
    if (!hasValues && !method.returnsPrimitive) {
      return Reply.NOTHING;
    }
    try {
      if (method.returnsPrimitive) {
        put(bits[0], workspace.message, method, -1);
      }
      return hasValues
          ? encode(
              Signal.RETURNED,
              workspace,
              encoder -> replying(withholding(encoder), input, "result"),
              rootsOf(result, input))
          : new Reply(Signal.RETURNED, workspace.message, null);
    } catch (Refusal e) {
      return blocked(method, e.getMessage());
    }
  }

  Reply constructed(
      EntryMethod method,
      @Nullable Graph input,
      Construction construction,
      Object made,
      Workspace workspace) {
    try {
      exports.hold(construction, made);
    } catch (Refusal e) {
      return blocked(method, e.getMessage());
    }
    try {
      return returned(method, input, Operands.NO_BITS, made, workspace);
    } finally {
      exports.release(construction.number, 1);
    }
  }

  Reply threw(EntryMethod method, @Nullable Graph input, Throwable thrown) {
    try {
      return exception(input, thrown, this::withholding);
    } catch (Refusal notWhole) {
      if (notWhole.isOfSecret()) {
        return blocked(method, notWhole.getMessage());
      }
      try {
        return exception(input, thrown, encoder -> withholding(encoder).droppingTransients());
      } catch (Refusal reason) {
        return failed(
            method,
            input,
            "The exception of " + method + " cannot cross: " + reason.getMessage() + ".",
            thrown);
      }
    }
  }

  /** An {@link EnclaveException} in place of whatever the call ended with. */
  Reply failed(
      EntryMethod method, @Nullable Graph input, String explanation, @Nullable Throwable thrown) {
    Throwable standIn =
        new EnclaveException(
            thrown == null
                ? explanation
                : explanation + " The call ended with " + Redaction.describe(thrown));
    if (thrown != null) {
      standIn.setStackTrace(thrown.getStackTrace());
    }
    try {
      return exception(input, standIn, encoder -> encoder);
    } catch (Refusal e) {
      return blocked(method, e.getMessage());
    }
  }

  /** Answers with an exception alone, as if the request had had no objects. */
  Reply refuse(Throwable reason) {
    try {
      return refusal(reason);
    } catch (Refusal e) {
      if (!e.isOfSecret()) {
        throw e;
      }
      return refusal(
          new OutputBlockedException("The call failed, for a reason that is secret. [GEN610]"));
    }
  }

  private Reply refusal(Throwable reason) {
    return encode(
        Signal.REFUSED,
        new Workspace(new Message(ROOM_FOR_REFUSALS)),
        encoder -> encoder,
        new Object[] {reason});
  }

  /** A call of a stub, with operands as an {@link Invoker} has them. */
  Reply callback(
      EntryMethod method,
      int number,
      HostObject callee,
      long[] bits,
      @Nullable Object[] references,
      Workspace workspace) {
    Message message = workspace.message;
    try {
      // Which object is called, and whether at all, may tell a secret.
      message.putCount(number).putLong(callee.number).putCount(callee.rules[0]);
      requireClean(message.labelFrom(0) | Secrecy.labelOf(references[0]), "the call itself");
      for (int i = 0; i < method.primitives; i++) {
        put(bits[i], message, method, i);
      }
      if (!method.takesReferences) {
        return new Reply(Signal.CALLBACK, message, null);
      }
      @Nullable Object[] roots = references.clone();
      roots[0] = null;
      Frame frame = Worker.current().frame;
      return encode(
          Signal.CALLBACK,
          workspace,
          encoder ->
              withholding(encoder)
                  .linking(frame == null ? null : frame.links())
                  .namingRoots(root -> "argument " + root),
          roots);
    } catch (Refusal e) {
      e.passOnIfOfStack();
      throw new OutputBlockedException(
          "The arguments of " + method + " cannot cross: " + e.getMessage() + ".");
    }
  }

  /** {@code primitive} counts the primitive parameters, and is -1 for the result. */
  private static void put(long bits, Message message, EntryMethod method, int primitive) {
    int start = message.size();
    int label = message.putLong(bits).labelFrom(start);
    if (label != 0) {
      throw Refusal.ofSecret(
          primitive < 0 ? "result" : "argument " + (method.parameterOf(primitive) + 1), label);
    }
  }

  private static void requireClean(int label, String what) {
    if (label != 0) {
      throw Refusal.ofSecret(what, label);
    }
  }

  private Reply exception(@Nullable Graph input, Throwable thrown, UnaryOperator<Encoder> options) {
    return encode(
        Signal.THREW,
        new Workspace(new Message(boundary.byteLimit)),
        encoder -> replying(options.apply(encoder), input, "exception"),
        rootsOf(thrown, input));
  }

  Reply blocked(@Nullable EntryMethod method, @Nullable String reason) {
    String missed = Misses.take(null);
    return refuse(
        new OutputBlockedException(
            "The output of "
                + method
                + " cannot cross: "
                + reason
                + "."
                + (missed == null ? "" : " " + missed)));
  }

  private Reply encode(
      Signal signal,
      Workspace workspace,
      UnaryOperator<Encoder> options,
      @Nullable Object[] roots) {
    Message message = workspace.message;
    Exports.Batch batch = exports.newBatch();
    try {
      Encoder encoder =
          options
              .apply(
                  new Encoder(types, batch, workspace).borrowingArrays(signal == Signal.RETURNED))
              .encode(roots);
      LinkedOutput.finish(encoder);
      requireClean(message.labelFrom(0), "its shape");
      Reply reply = new Reply(signal, message, batch.isEmpty() ? null : batch);
      reply.encoder = encoder;
      return reply;
    } catch (RuntimeException | Error e) {
      batch.cancel();
      Frame frame = Worker.current().frame;
      if (e instanceof Refusal && frame != null && frame.guard != null) {
        ((Refusal) e).passOnIfOfStack();
      }
      throw e;
    }
  }

  private @Nullable Object[] rootsOf(@Nullable Object outcome, @Nullable Graph input) {
    return input == null ? new Object[] {outcome} : statics.replyWith(outcome, input.roots());
  }

  private Encoder replying(Encoder encoder, @Nullable Graph input, String outcome) {
    Frame frame = Worker.current().frame;
    return encoder
        .replyingTo(input)
        .linking(frame == null ? null : frame.linksOfReply())
        .namingRoots(index -> statics.nameOfRoot(index, outcome));
  }

  private Encoder withholding(Encoder encoder) {
    return boundary.shields.withholdMessages
        ? encoder.withholdingMessages(Redaction::isGenetsOwn)
        : encoder;
  }
}
