package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The values that one request, session or context keeps in the enclave. The host has a number for
 * each, and may answer with any, so each value remembers whose it is and under which name.
 */
final class Holder {
  private static final Map<Long, Kept> BY_NUMBER = new ConcurrentHashMap<>();

  /** Anywhere, since sessions outlive an enclave and still hold its numbers. */
  private static final long FIRST_NUMBER = ThreadLocalRandom.current().nextLong();

  private static final AtomicLong ISSUED = new AtomicLong();

  private final Object owner;

  /** Whether a replaced value lives on, since the host may put it back after this call. */
  private final boolean isOfRequest;

  private final Map<String, Kept> latest = new HashMap<>(0);

  /** A value, with all that it was set under. */
  static final class Kept {
    final long number = FIRST_NUMBER + ISSUED.getAndIncrement();
    private final Holder holder;
    private final String name;
    private final Object value;

    private Kept(Holder holder, String name, Object value) {
      this.holder = holder;
      this.name = name;
      this.value = value;
    }
  }

  private Holder(Object owner, boolean isOfRequest) {
    this.owner = owner;
    this.isOfRequest = isOfRequest;
  }

  /** For a session or a context, which lives for as long as any of its values. */
  static Holder of(Object standIn) {
    return new Holder(standIn, false);
  }

  /** For one call of a request. Its includes, forwards and error pages have the same identity. */
  static Holder ofRequest(int identity) {
    return new Holder(identity, true);
  }

  static void release(long[] numbers) {
    for (long number : numbers) {
      Kept released = BY_NUMBER.get(number);
      if (released != null) {
        released.holder.drop(released);
      }
    }
  }

  /** Whether this enclave gave the number out, and not one that has ended. */
  static boolean issued(long number) {
    long index = number - FIRST_NUMBER;
    return index >= 0 && index < ISSUED.get();
  }

  /** Returns null if the value has been freed. */
  @Nullable Object valueOf(long untrustedNumber, String name) {
    Kept kept = BY_NUMBER.get(untrustedNumber);
    if (kept == null) {
      return null;
    }
    // The host says which calls belong to one request, but cannot undo what this call has set.
    boolean isReplaced = isOfRequest && wasReplaced(kept);
    if (isReplaced || !kept.holder.owner.equals(owner) || !Objects.equals(kept.name, name)) {
      throw new EnclaveException(
          "The host answered with a value that was set for another attribute. One that stays in the"
              + " enclave comes back only for its own name and its request, session or context."
              + " Move it in the servlet, and not in the host's code. [GEN722]");
    }
    return kept.value;
  }

  Kept keep(String name, Object value) {
    Kept kept = new Kept(this, name, value);
    BY_NUMBER.put(kept.number, kept);
    return kept;
  }

  synchronized @Nullable Kept latest(String name) {
    return latest.get(name);
  }

  /**
   * After the host has set or removed an attribute. Of concurrent changes only the host knows the
   * last, so this frees just {@code before}, which was the latest when the change began.
   */
  synchronized void changed(String name, @Nullable Kept before, @Nullable Kept after) {
    if (isOfRequest) {
      latest.put(name, after);
      return;
    }
    if (before != null) {
      drop(before);
    }
    if (after != null && BY_NUMBER.containsKey(after.number)) {
      latest.put(name, after);
    }
  }

  synchronized void drop(Kept kept) {
    BY_NUMBER.remove(kept.number);
    if (!isOfRequest) {
      latest.remove(kept.name, kept);
    }
  }

  synchronized void dropAll() {
    for (Kept kept : latest.values()) {
      BY_NUMBER.remove(kept.number);
    }
    latest.clear();
  }

  private synchronized boolean wasReplaced(Kept kept) {
    return latest.getOrDefault(kept.name, kept) != kept;
  }
}
