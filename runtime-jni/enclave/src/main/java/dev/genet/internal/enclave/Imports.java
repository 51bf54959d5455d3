package dev.genet.internal.enclave;

import dev.genet.internal.base.RawAccess;
import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.wire.Callbacks;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one stub for each of the host's objects, and tells the host when the enclave has dropped
 * it. Both sides count how often its number crossed, so one that is on its way is never freed.
 */
final class Imports {
  private static final int RELEASES_PER_MESSAGE = 1024;
  private static final long MILLIS_AFTER_A_FULL_HEAP = 10;

  /** So that a host which takes no releases cannot fill the heap with numbers that it makes up. */
  private static final int MOST_STRAYS = 4 * RELEASES_PER_MESSAGE;

  private final Callbacks callbacks;
  private final Map<Long, Entry> entries = new HashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private final AtomicReferenceArray<@Nullable Class<?>> stubClasses;
  private @Nullable CallsToHost calls;

  /** How many receipts without a stub wait to be released. */
  private int strays;

  private static final class Entry extends WeakReference<Object> {
    final HostObject tie;
    boolean isStray;

    Entry(@Nullable Object stub, HostObject tie, ReferenceQueue<Object> queue) {
      super(stub, queue);
      this.tie = tie;
    }
  }

  Imports(Callbacks callbacks) {
    this.callbacks = callbacks;
    stubClasses = new AtomicReferenceArray<>(callbacks.stubs.size());
  }

  /** Call it before the first request. */
  void start(CallsToHost toHost, Lane control) {
    calls = toHost;
    if (!callbacks.stubs.isEmpty()) {
      Thread releaser = new Thread(() -> releaseDropped(control), "genet-releaser");
      releaser.setDaemon(true);
      releaser.start();
    }
  }

  Object stubOf(long untrustedNumber, int stub, int rule) throws ReflectiveOperationException {
    Object known = enter(untrustedNumber, stub, null);
    // Made outside the lock, because that may initialize classes.
    Object made =
        known != null
            ? known
            : Objects.requireNonNull(enter(untrustedNumber, stub, allocate(stub)));
    ((Tied) made).genet$host().admit(rule);
    return made;
  }

  /** Counts that a stub is sent back, or with -1 that it is not after all. */
  synchronized void countReturn(HostObject tie, int times) {
    tie.timesReturned += times;
  }

  /** Counts that the host has sent a number once more. If this throws, it has counted nothing. */
  synchronized void countReceipt(long untrustedNumber) {
    if (callbacks.stubs.isEmpty()) {
      return;
    }
    if (strays >= MOST_STRAYS) {
      awaitReleases();
    }
    Entry entry = entries.get(untrustedNumber);
    if (entry == null) {
      // No stub was made for it, or that is gone already.
      entry =
          new Entry(
              null, new HostObject(untrustedNumber, 0, Objects.requireNonNull(calls)), dropped);
      entry.isStray = true;
      entry.enqueue();
      strays++;
    }
    entry.tie.timesReceived++;
  }

  private synchronized void awaitReleases() {
    boolean interrupted = false;
    while (strays >= MOST_STRAYS) {
      try {
        wait();
      } catch (InterruptedException forTheApplication) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized @Nullable Object enter(long number, int stub, @Nullable Object spare) {
    Entry entry = entries.get(number);
    Object known = entry == null ? null : entry.get();
    if (entry != null && known != null) {
      if (entry.tie.stub != stub) {
        throw Refusal.malformed("a handle stands for an object of another class");
      }
      return known;
    } else if (spare != null) {
      HostObject tie = new HostObject(number, stub, Objects.requireNonNull(calls));
      ((Tied) spare).genet$host(tie);
      entries.put(number, new Entry(spare, tie, dropped));
      if (entry != null) {
        // Out of the table it might never reach the queue, so its counts carry over.
        tie.timesReceived = entry.tie.timesReceived;
        tie.timesReturned = entry.tie.timesReturned;
        entry.tie.timesReceived = 0;
        entry.tie.timesReturned = 0;
      }
    }
    return spare;
  }

  private Object allocate(int stub) throws ReflectiveOperationException {
    Class<?> type = stubClasses.get(stub);
    if (type == null) {
      type =
          Class.forName(callbacks.stubs.get(stub).name, true, ClassLoader.getSystemClassLoader());
      stubClasses.set(stub, type);
    }
    return RawAccess.allocate(type);
  }

  private void releaseDropped(Lane control) {
    Message releases = new Message(Integer.MAX_VALUE);
    Entry entry = null;
    try {
      while (true) {
        try {
          entry = entry != null || releases.size() > 0 ? entry : (Entry) dropped.remove();
          for (;
              entry != null && releases.size() < RELEASES_PER_MESSAGE * Callbacks.BYTES_OF_RELEASE;
              entry = (Entry) dropped.poll()) {
            releases.truncate(releases.size() - releases.size() % Callbacks.BYTES_OF_RELEASE);
            release(entry, releases);
          }
          control.post(Signal.RELEASE, releases);
          releases.clear();
        } catch (OutOfMemoryError forNow) {
          Thread.sleep(MILLIS_AFTER_A_FULL_HEAP);
        }
      }
    } catch (InterruptedException | ChannelClosedException ended) {
      // The host is gone, and with it its objects.
    }
  }

  private synchronized void release(Entry entry, Message releases) {
    HostObject tie = entry.tie;
    entries.remove(tie.number, entry);
    releases.putLong(tie.number).putLong(tie.timesReceived).putLong(tie.timesReturned);
    if (entry.isStray && strays-- == MOST_STRAYS) {
      notifyAll();
    }
  }
}
