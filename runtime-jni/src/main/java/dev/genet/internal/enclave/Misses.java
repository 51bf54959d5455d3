package dev.genet.internal.enclave;

import dev.genet.EnclaveException;
import java.util.Collection;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what reflection asked for and shredding had removed. Libraries swallow such failures
 * and go on differently, so the call is made to fail when it ends, whatever they did.
 */
final class Misses {
  /** Those of the application's own threads fail whichever call ends next. */
  private static final Queue<String> UNCLAIMED = new ConcurrentLinkedQueue<>();

  private static final int MOST_REMEMBERED = 100;

  private Misses() {}

  /** {@code rule} is the line of genet.xml that keeps what was missed. */
  static void record(String rule) {
    Worker.LaneThread thread = Worker.currentThread();
    Collection<String> misses = thread == null ? UNCLAIMED : thread.misses;
    if (misses.size() < MOST_REMEMBERED) {
      misses.add(rule);
    }
  }

  /** Returns the exception for this call's misses, if it had any, and forgets them. */
  static @Nullable Throwable take() {
    String message = takeMessage();
    return message == null ? null : new EnclaveException(message);
  }

  /** Returns what the caller should see in place of an exception that misses may have caused. */
  static Throwable explain(Throwable thrown) {
    String message = takeMessage();
    if (message == null && thrown instanceof UnsatisfiedLinkError) {
      // A failed attempt to load one is no miss: libraries try places that are empty anyway.
      message =
          "The enclave lacks a native library. Name its file in a <NativeLibrary> in genet.xml.";
    }
    if (message == null) {
      return thrown;
    }
    Throwable explained = new EnclaveException(message + " The call ended with " + thrown);
    explained.setStackTrace(thrown.getStackTrace());
    return explained;
  }

  private static @Nullable String takeMessage() {
    Set<String> misses = Objects.requireNonNull(Worker.currentThread()).misses;
    for (String rule; (rule = UNCLAIMED.poll()) != null; ) {
      misses.add(rule);
    }
    if (misses.isEmpty()) {
      return null;
    }
    String rules = String.join(" ", misses);
    misses.clear();
    return "The enclave's code looked for something that the build left out. Add to genet.xml: "
        + rules;
  }
}
