package dev.genet.internal.host;

import dev.genet.internal.channel.ChannelClosedException;
import dev.genet.internal.channel.Lane;
import dev.genet.internal.channel.Signal;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.wire.Message;
import dev.genet.internal.wire.Refusal;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one proxy for each entry object, and tells the enclave when the host has dropped it. Both
 * sides count how often a handle was sent, so one that is on its way is never freed.
 */
final class ProxyTable implements Handles {
  private static final int RELEASES_PER_MESSAGE = 1024;

  private final Connection connection;
  private final Map<Long, Entry> entries = new HashMap<>();
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();

  private long lastReserved;

  private static final class Entry extends WeakReference<Object> {
    final long number;
    long timesReceived;

    Entry(@Nullable Object proxy, long number, ReferenceQueue<Object> queue) {
      super(proxy, queue);
      this.number = number;
    }
  }

  ProxyTable(Connection connection) {
    this.connection = connection;
  }

  @Override
  public long numberOf(Object proxy) {
    if (HostSubclasses.isInstance(proxy)) {
      throw HostSubclasses.refusalAsArgument(proxy);
    }
    Handle handle = Proxies.handleOf(proxy);
    if (handle == null || handle.connection != connection) {
      throw new Refusal(
          "an instance of "
              + proxy.getClass().getName()
              + " does not belong to the running enclave. Make a new one [GEN602]");
    }
    return handle.number;
  }

  @Override
  public Object objectOf(long number, Class<?> entryClass) throws ReflectiveOperationException {
    // Made outside the lock, because it may initialize classes.
    Object known = receive(number, null);
    return known != null
        ? known
        : Objects.requireNonNull(receive(number, Proxies.blank(entryClass)));
  }

  /** Numbers the object that is about to be constructed, which may call back before that ends. */
  synchronized void reserve(Object proxy) throws IllegalAccessException {
    enter(--lastReserved, proxy);
  }

  /**
   * Counts that the enclave has sent a handle once more. If this throws, it has counted nothing.
   */
  synchronized void countReceipt(long number) {
    Entry entry = entries.get(number);
    if (entry == null) {
      // No proxy was made for it, or that is gone already.
      entry = new Entry(null, number, dropped);
      entry.enqueue();
    }
    entry.timesReceived++;
  }

  synchronized int size() {
    return entries.size();
  }

  /** Runs until the thread is interrupted. */
  void releaseDropped(Lane control) throws InterruptedException, ChannelClosedException {
    while (true) {
      Message releases = new Message(Integer.MAX_VALUE);
      Entry entry = (Entry) dropped.remove();
      for (int count = 1; entry != null; count++) {
        synchronized (this) {
          entries.remove(entry.number, entry);
          releases.putLong(entry.number).putLong(entry.timesReceived);
        }
        entry = count < RELEASES_PER_MESSAGE ? (Entry) dropped.poll() : null;
      }
      control.post(Signal.RELEASE, releases);
    }
  }

  private synchronized @Nullable Object receive(long number, @Nullable Object spare)
      throws IllegalAccessException {
    Entry entry = entries.get(number);
    Object proxy = entry == null ? null : entry.get();
    if (proxy != null) {
      return proxy;
    }
    if (spare != null) {
      enter(number, spare);
    }
    return spare;
  }

  /** Makes a proxy the one that stands for an entry object. */
  synchronized void enter(long number, Object proxy) throws IllegalAccessException {
    Proxies.tie(proxy, new Handle(connection, number));
    Entry entry = new Entry(proxy, number, dropped);
    Entry replaced = entries.put(number, entry);
    if (replaced != null) {
      // Out of the table it would never reach the queue, so its count carries over.
      entry.timesReceived = replaced.timesReceived;
      replaced.timesReceived = 0;
    }
  }
}
