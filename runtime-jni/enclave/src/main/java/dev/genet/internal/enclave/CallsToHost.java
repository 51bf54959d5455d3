package dev.genet.internal.enclave;

import dev.genet.InputRejectedException;
import dev.genet.internal.channel.Delivery;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Encoder;
import dev.genet.internal.codec.Expected;
import dev.genet.internal.codec.Graph;
import dev.genet.internal.codec.LinkedAnswer;
import dev.genet.internal.codec.Types;
import dev.genet.internal.codec.Workspace;
import dev.genet.internal.wire.Boundary;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.EntryMethod;
import dev.genet.internal.wire.Invoker;
import dev.genet.internal.wire.Operands;
import dev.genet.internal.wire.Profiles;
import dev.genet.internal.wire.Refusal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Makes a stub's calls: the arguments leave as a reply does, and the answer is hostile input. */
final class CallsToHost {
  private static final int LONGEST_QUOTE = 2000;

  private final Callbacks callbacks;
  private final Types types;
  private final Profiles profiles;
  private final Exports exports;
  private final Replies replies;
  private final AtomicReferenceArray<@Nullable Operands> operands;

  /** What the host may call on the thread that waits for it. */
  final class Reentries {
    private final EntryMethod method;
    private final int[] rules;
    private final int index;

    /** Keeps the stub from being collected, and so the host's object from being freed. */
    @SuppressWarnings("UnusedVariable")
    private final @Nullable Object stub;

    private Reentries(EntryMethod method, int[] rules, int index, @Nullable Object stub) {
      this.method = method;
      this.rules = rules;
      this.index = index;
      this.stub = stub;
    }

    /** The waiting method holds its locks, and may be between a check and what that guards. */
    void require(int entryNumber, EntryMethod entry) {
      for (int rule : rules) {
        if (Arrays.binarySearch(profiles.rules[rule].answers[index].reentries, entryNumber) < 0) {
          throw new Refusal(
              "it was called while the enclave waited for "
                  + method
                  + ", and the program's own callback makes no such call. If it is meant to, add <Allow member=\""
                  + method
                  + "\" path=\"reentry\">"
                  + entry.toString().replace("<", "&lt;")
                  + "</Allow> to genet.xml. The host can then call it in the middle of the waiting method [GEN607]");
        }
      }
    }
  }

  CallsToHost(Boundary boundary, Types types, Profiles profiles, Exports exports, Replies replies) {
    callbacks = boundary.callbacks;
    this.types = types;
    this.profiles = profiles;
    this.exports = exports;
    this.replies = replies;
    operands = new AtomicReferenceArray<>(callbacks.methods.size());
  }

  /** See {@link HostObject#call}. */
  @Nullable Object call(HostObject callee, int index, long[] bits, @Nullable Object[] references)
      throws Throwable {
    int number = callbacks.stubs.get(callee.stub).methods[index];
    EntryMethod method = callbacks.methods.get(number);
    Reentries reentries = new Reentries(method, callee.rules, index, references[0]);
    Throwable thrown;
    try (HostCall call = Worker.current().newHostCall()) {
      Workspace workspace = call.workspace();
      Reply request = replies.callback(method, number, callee, bits, references, workspace);
      try {
        Misses.requireNone();
      } catch (Error missed) {
        request.cancel();
        throw missed;
      }
      Delivery answer = call.send(request, reentries);
      Object outcome = decode(answer, callee, number, reentries, request.encoder, bits);
      if (answer.signal == Signal.RETURNED) {
        return outcome;
      }
      thrown = (Throwable) Objects.requireNonNull(outcome);
    }
    throw withOwnFrames(thrown);
  }

  private @Nullable Object decode(
      Delivery answer,
      HostObject callee,
      int number,
      Reentries call,
      @Nullable Encoder sent,
      long[] bits) {
    EntryMethod method = call.method;
    boolean threw = answer.signal == Signal.THREW;
    try {
      Cursor untrusted = answer.cursor();
      if (answer.signal == Signal.REFUSED) {
        String reason = untrusted.getText();
        throw new InputRejectedException(
            "The host could not answer "
                + method
                + ": "
                + reason.substring(0, Math.min(reason.length(), LONGEST_QUOTE))
                + ".");
      }
      if (!threw && method.returnsPrimitive) {
        bits[0] = untrusted.getLong();
      }
      if (!threw && untrusted.remaining() == 0) {
        return null;
      }
      List<Expected> expected = new ArrayList<>(call.rules.length);
      for (int rule : call.rules) {
        Profiles.Root flow = callee.places == null ? null : callee.places.get(rule);
        expected.add(new Expected(method, profiles.rules[rule], call.index, threw, flow));
      }
      Graph graph =
          Graph.ofAnswer(
              types,
              profiles,
              expected,
              exports.newBatch(),
              answer.message,
              untrusted.position(),
              sent);
      Frame frame = graph.hasLinks() ? Worker.current().frame : null;
      Object outcome = LinkedAnswer.build(graph, profiles, frame == null ? null : frame.links())[0];
      if (!threw) {
        operandsOf(number).checkResult(outcome);
      } else if (!(outcome instanceof Throwable)) {
        throw Refusal.malformed("an exception is missing");
      }
      return outcome;
    } catch (Refusal e) {
      // The application may swallow what is thrown here, so this must stay pending.
      RefusedUses.requireNone();
      e.passOnIfOfStack();
      String missed = Misses.take(null);
      throw new InputRejectedException(
          "The enclave refused the answer of "
              + method
              + ": "
              + e.getMessage()
              + "."
              + (missed == null ? "" : " " + missed));
    } catch (ClassNotFoundException e) {
      throw new NoClassDefFoundError(e.getMessage());
    } finally {
      Misses.requireNone();
    }
  }

  private Operands operandsOf(int number) throws ClassNotFoundException {
    Operands known = operands.get(number);
    if (known == null) {
      known = new Operands(callbacks.methods.get(number), ClassLoader.getSystemClassLoader());
      operands.set(number, known);
    }
    return known;
  }

  /** The host's frames below the callback come back when the exception reaches the caller. */
  private static Throwable withOwnFrames(Throwable thrown) {
    StackTraceElement[] ofHost = thrown.getStackTrace();
    int inCallback = 0;
    while (inCallback < ofHost.length
        && !ofHost[inCallback].getClassName().startsWith(Invoker.PACKAGE)) {
      inCallback++;
    }
    if (inCallback < ofHost.length) {
      StackTraceElement[] own = new Throwable().getStackTrace();
      StackTraceElement[] both = Arrays.copyOf(ofHost, inCallback + own.length);
      System.arraycopy(own, 0, both, inCallback, own.length);
      thrown.setStackTrace(both);
    }
    return thrown;
  }
}
