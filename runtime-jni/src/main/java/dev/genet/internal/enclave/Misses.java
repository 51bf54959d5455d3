package dev.genet.internal.enclave;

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

  /**
   * Says what this call missed, if anything, and forgets it.
   *
   * @param thrown what the call ended with
   */
  static @Nullable String take(@Nullable Throwable thrown) {
    Set<String> misses = Objects.requireNonNull(Worker.currentThread()).misses;
    for (String rule; (rule = UNCLAIMED.poll()) != null; ) {
      misses.add(rule);
    }
    if (!misses.isEmpty()) {
      String rules = String.join(" ", misses);
      misses.clear();
      return "The enclave's code looked for something that the build left out. Add to genet.xml: "
          + rules;
    }
    // A failed attempt to load a library is no miss: code tries places that are empty anyway.
    return thrown instanceof UnsatisfiedLinkError
        ? "The enclave lacks a native library. Name its file in a <NativeLibrary> in genet.xml."
        : null;
  }
}
