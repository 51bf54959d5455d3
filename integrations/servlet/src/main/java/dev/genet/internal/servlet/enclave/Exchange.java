package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.enclave.Conduit;
import dev.genet.internal.servlet.wire.Failures;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Values;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Secrecy;
import jakarta.servlet.ServletException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.IdentityHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The stand-ins' line to the host during one call. Operations wait in a batch until it is full, or
 * one of them needs an answer. An answer is a row with one untrusted value; a longer row is a
 * failure.
 */
final class Exchange {
  private static final int BATCH_BYTES = 32 * 1024;

  private static final ThreadLocal<@Nullable Exchange> CURRENT = new ThreadLocal<>();

  private final Conduit conduit = Conduit.open();
  private Message batch = Values.newMessage();

  // Small writes gather here, so that a run of them is one operation. At most one has content.
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final StringBuilder text = new StringBuilder(0);

  private @Nullable IdentityHashMap<Session, Integer> sessions;
  private @Nullable Exception lastFailure;
  private boolean isHostBehind;
  private boolean ended;

  interface Work {
    void run() throws IOException, ServletException;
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

  /** Returns the last batch. */
  byte[] run(Work work) throws IOException, ServletException {
    CURRENT.set(this);
    try {
      work.run();
    } catch (IOException | ServletException | RuntimeException | Error thrown) {
      if (!endWith(thrown)) {
        throw thrown;
      }
    } finally {
      CURRENT.remove();
    }
    return end().toBytes();
  }

  /** Queues an operation that is not expected to fail. */
  synchronized void tell(Op op, @Nullable Object... arguments) {
    queue(op, arguments);
    if (batch.size() >= BATCH_BYTES) {
      post();
    }
  }

  /** For what the host does anyway when the call ends. */
  synchronized void tellIfRunning(Op op, @Nullable Object... arguments) {
    if (!ended) {
      tell(op, arguments);
    }
  }

  /** Sends what is queued, and does not wait. */
  synchronized void post() {
    try {
      conduit.post(takeBatch());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Sends what is queued. Every second time it waits for the host, so that a servlet that writes
   * without end learns that its client has gone.
   */
  synchronized void push() throws IOException {
    if (isHostBehind) {
      askOrFail(Op.CATCH_UP);
    } else {
      conduit.post(takeBatch());
    }
    isHostBehind = !isHostBehind;
  }

  synchronized void write(byte[] source, int offset, int length) throws IOException {
    requireRunning();
    queueText();
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, BATCH_BYTES - bytes.size());
      bytes.write(source, offset + done, count);
      done += count;
      if (batch.size() + bytes.size() >= BATCH_BYTES) {
        push();
      }
    }
  }

  synchronized void write(CharSequence source, int offset, int length) throws IOException {
    requireRunning();
    queueBytes();
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, BATCH_BYTES - text.length());
      text.append(source, offset + done, offset + done + count);
      done += count;
      if (batch.size() + text.length() >= BATCH_BYTES) {
        conduit.post(takeBatch());
      }
    }
  }

  /** Waits for an operation that throws no checked exception. */
  Row ask(Op op, @Nullable Object... arguments) {
    try {
      return askOrFail(op, arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Row askOrFail(Op op, @Nullable Object... arguments) throws IOException {
    try {
      return attempt(op, arguments);
    } catch (ServletException e) {
      throw new IOException(e);
    }
  }

  synchronized Row attempt(Op op, @Nullable Object... arguments)
      throws IOException, ServletException {
    queueWrites();
    append(op, true, Row.of(arguments));
    Row outcome = Values.readRow(conduit.await(takeBatch()));
    if (outcome.size() == 1) {
      return outcome;
    }
    Exception failure = Failures.fromRow(outcome);
    lastFailure = failure;
    if (failure instanceof IOException) {
      throw (IOException) failure;
    } else if (failure instanceof ServletException) {
      throw (ServletException) failure;
    }
    throw (RuntimeException) failure;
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

  /**
   * Returns whether the host throws its own exception in this one's place: the container picks the
   * status by a class that the enclave does not have.
   */
  private synchronized boolean endWith(Throwable thrown) {
    if (thrown == lastFailure) {
      queue(Op.RETHROW);
      return true;
    }
    if (lastFailure != null
        && thrown.getClass() == ServletException.class
        && thrown.getCause() == lastFailure) {
      String message = thrown.getMessage();
      queue(Op.RETHROW, message == null ? null : Redaction.quote(message));
      return true;
    }
    try {
      conduit.post(end());
    } catch (IOException e) {
      thrown.addSuppressed(e);
    }
    return false;
  }

  private synchronized Message end() {
    Message last = takeBatch();
    ended = true;
    return last;
  }

  private Message takeBatch() {
    queueWrites();
    Message full = batch;
    batch = Values.newMessage();
    return full;
  }

  private void queue(Op op, @Nullable Object... arguments) {
    queueWrites();
    append(op, false, Row.of(arguments));
  }

  private void queueWrites() {
    requireRunning();
    queueBytes();
    queueText();
  }

  private void queueBytes() {
    if (bytes.size() > 0) {
      byte[] written = bytes.toByteArray();
      bytes.reset();
      append(Op.WRITE_BYTES, false, Row.of((Object) written));
    }
  }

  private void queueText() {
    if (text.length() > 0) {
      String written = text.toString();
      text.setLength(0);
      append(Op.WRITE_TEXT, false, Row.of(written));
    }
  }

  private void append(Op op, boolean awaited, Row arguments) {
    if (Secrecy.isOn()) {
      // Apart from the batch, so that what was queued before a secret can still be sent.
      Message alone = Values.newMessage();
      Values.write(alone, arguments);
      alone.requireClean(
          0, "What the servlet passes to " + op.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }
    Values.write(batch.putCount(op.ordinal()).putBoolean(awaited), arguments);
  }

  private void requireRunning() {
    if (ended) {
      throw new IllegalStateException(
          "The call that this object belongs to has ended. Use a request, its response and their"
              + " streams only until service returns. [GEN721]");
    }
  }
}
