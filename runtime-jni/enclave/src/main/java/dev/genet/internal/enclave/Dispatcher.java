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
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Operands;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Checks and decodes a call, and runs it. */
final class Dispatcher {
  private static final Object[] NO_ARGUMENTS = {};
  private static final String MORE_HEAP = "Raise <Jvm heap=\"...\"/> in genet.xml";

  private final Boundary boundary;
  private final Profiles profiles;
  private final Exports exports;
  private final Types types;
  private final SharedStatics statics;
  private final Replies replies;
  private final Headroom headroom;
  private final Invoker invoker;
  final CallsToHost callsToHost;
  private final AtomicReferenceArray<@Nullable Target> targets;

  /** How far a call has got. It outlasts the call's objects, which may have filled the heap. */
  static final class Progress {
    private @Nullable EntryMethod method;
    private @Nullable Construction construction;
    private boolean invoked;
    private boolean returned;
    private @Nullable OutOfMemoryError thrownByMethod;

    private void reset() {
      method = null;
      invoked = false;
      returned = false;
      thrownByMethod = null;
    }
  }

  Dispatcher(Boundary boundary, Profiles profiles, Exports exports, Headroom headroom)
      throws ReflectiveOperationException {
    this.headroom = headroom;
    this.profiles = profiles;
    this.boundary = boundary;
    this.exports = exports;
    types = new Types(boundary, ClassLoader.getSystemClassLoader(), new PackedCodecs());
    types.flows = EnclaveFlows.load(boundary, profiles);
    statics = new SharedStatics(boundary, ClassLoader.getSystemClassLoader());
    replies = new Replies(boundary, types, exports, statics);
    invoker = Invoker.load(Invoker.OF_ENCLAVE, ClassLoader.getSystemClassLoader());
    callsToHost = new CallsToHost(boundary, types, profiles, exports, replies);
    targets = new AtomicReferenceArray<>(boundary.methods.size());
  }

  Reply dispatch(Frame frame) {
    frame.progress.reset();
    Secrecy.beginRequest();
    try {
      return decodeAndRun(frame);
    } catch (Watch.Trap inCodec) {
      return replies.refuse(new EnclaveException("A value cannot cross. " + Misses.take(inCodec)));
    } catch (Error inCodec) {
      if (frame.guard != null && inCodec instanceof StackOverflowError) {
        // In the plain program, too, it is the nesting that exhausts the stack.
        throw inCodec;
      }
      // Such as an assertion in a hashCode, which a codec calls.
      String reason =
          "copying it threw " + Redaction.describe(Refusal.causeOf(inCodec)) + " [GEN626]";
      return frame.progress.invoked
          ? replies.blocked(frame.progress.method, reason)
          : reject(frame.progress.method, reason);
    } finally {
      frame.dropInput();
      if (frame.progress.construction != null) {
        exports.end(frame.progress.construction);
        frame.progress.construction = null;
      }
      endRequest();
    }
  }

  private static void endRequest() {
    try {
      Secrecy.endRequest();
    } catch (OutOfMemoryError e) {
      // Secrets would stay unmarked.
      OwnProcess.die(e);
    }
  }

  /** The answer to a call whose {@link #dispatch} ran out of memory. */
  Reply withoutMemory(Progress progress) {
    if (!progress.invoked) {
      return reject(progress.method, "there is no memory for it. " + MORE_HEAP + " [GEN620]");
    }
    if (Misses.any()) {
      return replies.refuse(Misses.afterRun(progress.method, progress.returned));
    }
    if (progress.thrownByMethod == null) {
      return replies.blocked(
          progress.method, "there is no memory for it. " + MORE_HEAP + " [GEN620]");
    }
    Throwable standIn =
        new OutOfMemoryError(
            progress.method
                + " ran out of memory, and its changes to its arguments are lost [GEN654]");
    standIn.setStackTrace(progress.thrownByMethod.getStackTrace());
    return replies.refuse(standIn);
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
        return Objects.requireNonNull(targetOf(number).invoke(Operands.NO_BITS, NO_ARGUMENTS));
      }
    }
    throw new InputRejectedException(
        untrustedName + " is no entry class with a constructor without parameters. [GEN603]");
  }

  private Reply decodeAndRun(Frame frame) {
    Delivery request = frame.request;
    EntryMethod method = null;
    Graph input = null;
    Target target;
    long[] bits;
    @Nullable Object[] arguments;
    try {
      if (request.tooLarge) {
        throw new Refusal(
            "it takes more than "
                + boundary.byteLimit
                + " bytes, or than there is memory for. Raise <Limits bytes> or <Jvm heap> in genet.xml [GEN620]");
      }
      Cursor head = request.cursor();
      int untrustedNumber = head.getCount();
      boolean bare = request.signal == Signal.BARE_CALL;
      if ((!bare && request.signal != Signal.CALL) || untrustedNumber >= targets.length()) {
        throw Refusal.malformed("it calls no known method");
      }
      method = boundary.methods.get(untrustedNumber);
      frame.progress.method = method;
      Misses.requireNone();
      if (frame.guard != null) {
        ((CallsToHost.Reentries) frame.guard).require(untrustedNumber, method);
      }
      long untrustedHandle =
          method.kind == EntryMethod.Kind.CONSTRUCTOR
                  || (bare && method.kind == EntryMethod.Kind.VIRTUAL)
              ? head.getLong()
              : 0;
      bits = method.getBits(head);
      if (bare) {
        if (method.takesReferences || statics.areUsedBy(untrustedNumber) || head.remaining() > 0) {
          throw Refusal.malformed("the number of arguments is wrong");
        }
        target = targetOf(untrustedNumber);
        arguments =
            method.kind == EntryMethod.Kind.VIRTUAL
                ? frame.holding(receiverOf(untrustedHandle, untrustedNumber, target))
                : NO_ARGUMENTS;
        Secrecy.admit(arguments);
      } else {
        long[] untrustedStamps = statics.readStamps(untrustedNumber, head);
        input =
            Graph.ofRequest(
                types,
                profiles,
                untrustedNumber,
                exports.newBatch(),
                request.message,
                head.position());
        input.limitChangesTo(boundary.effects[untrustedNumber]);
        arguments = input.build();
        target = targetOf(untrustedNumber);
        target.operands.check(arguments);
        statics.setFrom(arguments, untrustedNumber, untrustedStamps);
        input.admit();
        frame.input = input;
      }
      if (method.kind == EntryMethod.Kind.CONSTRUCTOR) {
        Construction construction = new Construction(untrustedHandle, target.madeClass());
        exports.begin(construction);
        frame.progress.construction = construction;
      }
      Misses.requireNone();
    } catch (Watch.Trap missed) {
      return replies.refuse(Misses.beforeRun(method));
    } catch (Refusal e) {
      if (frame.guard != null) {
        e.passOnIfOfStack();
      }
      return reject(method, e.getMessage());
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
      return replies.refuse(
          new EnclaveException(
              method
                  + " cannot be linked in the enclave: "
                  + Redaction.describe(Refusal.causeOf(e))
                  + " [GEN640]"));
    }
    return run(method, target, bits, arguments, input, frame);
  }

  private Reply run(
      EntryMethod method,
      Target target,
      long[] bits,
      @Nullable Object[] arguments,
      @Nullable Graph input,
      Frame frame) {
    Progress progress = frame.progress;
    Object result = null;
    Throwable thrown = null;
    progress.invoked = true;
    try {
      result = target.invoke(bits, arguments);
      progress.returned = true;
    } catch (Throwable e) {
      thrown = e;
    }
    if (thrown instanceof OutOfMemoryError) {
      progress.thrownByMethod = (OutOfMemoryError) thrown;
      if (!headroom.exists()) {
        throw progress.thrownByMethod;
      }
    }
    try {
      Misses.requireNone();
      String lacking = Misses.take(thrown);
      Reply reply =
          lacking != null
              ? replies.failed(method, input, lacking, thrown)
              : thrown != null
                  ? replies.threw(method, input, thrown)
                  : progress.construction != null
                      ? replies.constructed(
                          method,
                          input,
                          progress.construction,
                          Objects.requireNonNull(result),
                          frame.replySpace())
                      : replies.returned(method, input, bits, result, frame.replySpace());
      if (types.flows != null && result != null) {
        ((EnclaveFlows) types.flows).returned(method, exports.exportOf(result));
      }
      // Encoding runs the application's code, and reads objects that other threads change.
      Misses.requireNone();
      return reply;
    } catch (Watch.Trap missed) {
      return replies.refuse(Misses.afterRun(method, progress.returned));
    }
  }

  private Object receiverOf(long untrustedHandle, int method, Target target) {
    Object receiver = exports.objectOf(untrustedHandle, target.operands.receiverClass());
    ProfileCheck.checkReceiver(types, profiles, method, receiver);
    return receiver;
  }

  private Reply reject(@Nullable EntryMethod method, @Nullable String reason) {
    if (Misses.any()) {
      return replies.refuse(Misses.beforeRun(method));
    }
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
      target = new Target(boundary, number, invoker, ClassLoader.getSystemClassLoader());
      targets.set(number, target);
    }
    return target;
  }
}
