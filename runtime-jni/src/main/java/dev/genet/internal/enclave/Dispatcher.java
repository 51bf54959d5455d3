package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import dev.genet.InputRejectedException;
import dev.genet.internal.base.Watch;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.ProfileCheck;
import dev.genet.internal.codec.SharedStatics;
import dev.genet.internal.codec.Types;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Checks and decodes a call, and runs it. */
final class Dispatcher {
  private static final Object[] NO_ARGUMENTS = {};

  private final Boundary boundary;
  private final Profiles profiles;
  private final Exports exports;
  private final Types types;
  private final SharedStatics statics;
  private final Replies replies;
  private final AtomicReferenceArray<@Nullable Target> targets;

  Dispatcher(Boundary boundary, Profiles profiles, Exports exports) {
    this.profiles = profiles;
    this.boundary = boundary;
    this.exports = exports;
    types = new Types(boundary, ClassLoader.getSystemClassLoader());
    statics = new SharedStatics(boundary, ClassLoader.getSystemClassLoader());
    replies = new Replies(boundary, types, exports, statics);
    targets = new AtomicReferenceArray<>(boundary.methods.size());
  }

  Reply dispatch(Delivery request, Worker worker) {
    Secrecy.beginRequest();
    try {
      return decodeAndRun(request, worker);
    } catch (Watch.Trap inCodec) {
      return replies.refuse(new EnclaveException("A value cannot cross. " + Misses.take(inCodec)));
    } finally {
      Secrecy.endRequest();
    }
  }

  Object entryObject(long untrustedHandle) {
    return exports.objectOf(untrustedHandle, Object.class);
  }

  Object construct(String untrustedName) throws Throwable {
    for (int number = 0; number < targets.length(); number++) {
      EntryMethod method = boundary.methods.get(number);
      if (method.kind == EntryMethod.Kind.CONSTRUCTOR
          && method.owner.equals(untrustedName)
          && method.descriptor.equals("()V")) {
        return Objects.requireNonNull(targetOf(number).invoke(NO_ARGUMENTS));
      }
    }
    throw new InputRejectedException(
        untrustedName + " is no entry class with a constructor without parameters.");
  }

  private Reply decodeAndRun(Delivery request, Worker worker) {
    EntryMethod method = null;
    List<CallbackSink> sinks = Collections.emptyList();
    Graph input = null;
    Target target;
    @Nullable Object[] arguments;
    try {
      if (request.tooLarge) {
        throw new Refusal(
            "it takes more than "
                + boundary.byteLimit
                + " bytes, or than there is memory for. Raise <Limits bytes> or <Jvm heap> in genet.xml");
      }
      Cursor head = request.cursor();
      int untrustedNumber = head.getCount();
      boolean bare = request.signal == Signal.BARE_CALL;
      if ((!bare && request.signal != Signal.CALL) || untrustedNumber >= targets.length()) {
        throw Refusal.malformed("it calls no known method");
      }
      method = boundary.methods.get(untrustedNumber);
      if (bare) {
        if (!method.isBare() || statics.count() > 0) {
          throw Refusal.malformed("the number of arguments is wrong");
        }
        target = targetOf(untrustedNumber);
        arguments =
            method.kind == EntryMethod.Kind.STATIC
                ? NO_ARGUMENTS
                : worker.holding(receiverOf(head.getLong(), untrustedNumber, target));
        Secrecy.admit(arguments);
      } else {
        input =
            Graph.ofRequest(
                types,
                profiles,
                untrustedNumber,
                exports.newBatch(),
                request.message,
                head.position());
        @Nullable Object[] roots = input.build();
        target = targetOf(untrustedNumber);
        List<CallbackSink> made = new ArrayList<>();
        sinks = made;
        arguments =
            target.argumentsFrom(
                roots,
                argument -> {
                  made.add(new CallbackSink(replies, worker.lane(), argument));
                  return made.get(made.size() - 1);
                });
        statics.setFrom(roots);
        input.admit();
      }
    } catch (Refusal e) {
      return reject(method, e.getMessage());
    } catch (OutOfMemoryError e) {
      // Only the half-built input is lost, so the enclave can go on.
      return reject(method, "there is no memory for it. Raise <Jvm heap=\"...\"/> in genet.xml");
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
      return replies.refuse(
          new EnclaveException(method + " cannot be linked in the enclave: " + e));
    }

    Objects.requireNonNull(Worker.currentThread()).hasCallbacks = !sinks.isEmpty();
    Object result = null;
    Throwable thrown = null;
    try {
      result = target.invoke(arguments);
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      thrown = e;
    }
    sinks.forEach(CallbackSink::close);
    String missed = Misses.take(thrown);
    if (missed != null) {
      return replies.failed(method, input, missed, thrown);
    }
    return thrown != null
        ? replies.threw(method, input, thrown)
        : replies.returned(method, input, result, worker.replySpace());
  }

  private Object receiverOf(long untrustedHandle, int method, Target target) {
    Object receiver = exports.objectOf(untrustedHandle, target.receiverType());
    ProfileCheck.checkReceiver(types, profiles, method, receiver);
    return receiver;
  }

  private Reply reject(@Nullable EntryMethod method, @Nullable String reason) {
    String what = method == null ? "a call" : "the input of " + method;
    String missed = Misses.take(null);
    return replies.refuse(
        new InputRejectedException(
            "The enclave refused "
                + what
                + ": "
                + reason
                + "."
                + (missed == null ? "" : " " + missed)));
  }

  private Target targetOf(int number) throws ReflectiveOperationException {
    Target target = targets.get(number);
    if (target == null) {
      target =
          new Target(boundary, boundary.methods.get(number), ClassLoader.getSystemClassLoader());
      targets.set(number, target);
    }
    return target;
  }
}
