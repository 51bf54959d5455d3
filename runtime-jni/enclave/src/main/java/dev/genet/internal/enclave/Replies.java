package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.OutputBlockedException;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.codec.Types;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.Objects;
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
      EntryMethod method, @Nullable Graph input, @Nullable Object result, Workspace workspace) {
    // Even a null may be a secret.
    if (input == null && result == null && !Secrecy.isOn()) {
      return Reply.NOTHING;
    }
    boolean constructed = method.kind == EntryMethod.Kind.CONSTRUCTOR;
    long handle = constructed ? exports.hold(Objects.requireNonNull(result)) : 0;
    try {
      if (constructed) {
        workspace.message.putLong(handle);
      }
      return encode(
          Signal.RETURNED,
          workspace,
          encoder -> replying(withholding(encoder), input, "result"),
          rootsOf(result, input));
    } catch (Refusal e) {
      return blocked(method, e.getMessage());
    } finally {
      if (constructed) {
        exports.release(handle, 1);
      }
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

  Reply callback(int method, int receiver, @Nullable Object[] arguments) {
    try {
      return encode(
          Signal.CALLBACK,
          new Workspace(new Message(boundary.byteLimit).putCount(method).putCount(receiver)),
          this::withholding,
          arguments);
    } catch (Refusal e) {
      throw new OutputBlockedException(
          "The arguments of "
              + boundary.callbacks.methods.get(method)
              + " cannot cross: "
              + e.getMessage()
              + ".");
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
      options.apply(new Encoder(types, batch, workspace)).encode(roots);
      int label = message.labelFrom(0);
      if (label != 0) {
        throw Refusal.ofSecret("its shape", label);
      }
      return new Reply(signal, message, batch.isEmpty() ? null : batch);
    } catch (RuntimeException | Error e) {
      batch.cancel();
      throw e;
    }
  }

  private @Nullable Object[] rootsOf(@Nullable Object outcome, @Nullable Graph input) {
    return input == null ? new Object[] {outcome} : statics.replyWith(outcome, input.roots());
  }

  private Encoder replying(Encoder encoder, @Nullable Graph input, String outcome) {
    return encoder.replyingTo(input).namingRoots(index -> statics.nameOfRoot(index, outcome));
  }

  private Encoder withholding(Encoder encoder) {
    return boundary.shields.withholdMessages
        ? encoder.withholdingMessages(Redaction::isGenetsOwn)
        : encoder;
  }
}
