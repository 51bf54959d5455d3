package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Container;
import dev.genet.internal.servlet.wire.OpenCalls;
import dev.genet.internal.servlet.wire.Output;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The stand-ins' line to the host during one call. It keeps what the servlet does in order. */
final class Exchange {
  private static final ThreadLocal<@Nullable Exchange> CURRENT = new ThreadLocal<>();

  private final @Nullable OpenCalls calls;
  private final long call;
  private @Nullable Container container;
  private final Unsent unsent = new Unsent();
  private @Nullable IdentityHashMap<Session, Integer> sessions;
  private boolean ended;

  interface Work {
    void run() throws IOException, ServletException;
  }

  Exchange(Container container) {
    this.container = container;
    calls = null;
    call = 0;
  }

  /** It asks for its container if it needs one. */
  Exchange(OpenCalls calls, long call) {
    this.calls = calls;
    this.call = call;
  }

  /** The exchange of the call that this thread runs, if any. */
  static @Nullable Exchange current() {
    return CURRENT.get();
  }

  static Exchange requireCurrent(String user) {
    Exchange current = current();
    if (current == null) {
      throw new EnclaveException(
          "In an enclave, "
              + user
              + " works only on the thread that runs init, service or destroy. Call it there, and"
              + " hand the result to the other thread. [GEN721]");
    }
    return current;
  }

  /**
   * The exception that a {@link Container}'s stands for. The host knows it again by its stack
   * trace.
   */
  static ServletException unwrap(ExecutionException ofHost) {
    ServletException meant = new ServletException(ofHost.getMessage());
    meant.setStackTrace(ofHost.getStackTrace());
    return meant;
  }

  /** Returns what is yet to be done to the response. */
  @Nullable Output run(Work work) throws IOException, ServletException {
    Exchange outer = CURRENT.get();
    CURRENT.set(this);
    try {
      work.run();
    } catch (IOException | ServletException | RuntimeException | Error thrown) {
      Output last = end();
      if (last != null) {
        container().write(last);
      }
      throw thrown;
    } finally {
      CURRENT.set(outer);
    }
    return end();
  }

  /** The container, once it has all that came before. Its answers are untrusted. */
  synchronized Container host() {
    send();
    return container();
  }

  synchronized boolean isRunning() {
    return !ended;
  }

  /**
   * Where a change of this kind can wait. Call it, and make the change, with this object's lock.
   */
  Unsent unsentFor(Unsent.Kind change) {
    requireRunning();
    if (!unsent.canTake(change)) {
      send();
    }
    return unsent;
  }

  /** Sends what waits, and learns whether the client is still there. */
  synchronized void push() throws IOException {
    requireRunning();
    Output output = unsent.take();
    if (output != null) {
      container().writeOrFail(output);
    }
  }

  synchronized void write(byte[] source, int offset, int length) throws IOException {
    requireRunning();
    for (int done = 0; done < length; ) {
      done += unsentFor(Unsent.Kind.BYTES).add(source, offset + done, length - done);
      if (unsent.isFull()) {
        push();
      }
    }
  }

  synchronized void write(CharSequence source, int offset, int length) {
    requireRunning();
    for (int done = 0; done < length; ) {
      done += unsentFor(Unsent.Kind.TEXT).add(source, offset + done, length - done);
      if (unsent.isFull()) {
        send();
      }
    }
  }

  synchronized void meet(Session session, int number) {
    if (sessions == null) {
      sessions = new IdentityHashMap<>(2);
    }
    sessions.put(session, number);
  }

  /** The host's number for a session, if this call has got it from its request. */
  synchronized @Nullable Integer numberOf(Session session) {
    return sessions == null || ended ? null : sessions.get(session);
  }

  private synchronized Container container() {
    if (container == null) {
      container = Objects.requireNonNull(calls).containerOf(call);
    }
    return container;
  }

  private synchronized @Nullable Output end() {
    ended = true;
    return unsent.take();
  }

  private void send() {
    requireRunning();
    Output output = unsent.take();
    if (output != null) {
      container().write(output);
    }
  }

  private void requireRunning() {
    if (ended) {
      throw new IllegalStateException(
          "The call that this object belongs to has ended. Use a request, its response and their"
              + " streams only until service returns. [GEN721]");
    }
  }
}
