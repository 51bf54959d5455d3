package dev.genet.internal.host;

import dev.genet.internal.channel.SentHandles;
import dev.genet.internal.codec.Handles;
import dev.genet.internal.wire.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The handles in one message that the host sends or receives. */
final class HostHandles implements Handles, SentHandles {
  private final Connection connection;
  private final Handles proxies;
  private final @Nullable Outbox outbox;
  private final List<Long> sent = new ArrayList<>(0);

  /** {@code outbox} has the message, if it is one to send. */
  HostHandles(Connection connection, Handles proxies, @Nullable Outbox outbox) {
    this.connection = connection;
    this.proxies = proxies;
    this.outbox = outbox;
  }

  @Override
  public long numberOf(Object proxy) {
    return proxies.numberOf(proxy);
  }

  @Override
  public Object objectOf(long number, Class<?> entryClass) throws ReflectiveOperationException {
    return proxies.objectOf(number, entryClass);
  }

  @Override
  public long numberOfCallback(Object callback, int stub, int rule) {
    if (sent.isEmpty()) {
      connection.reclaimer.relieveFullHeap();
    }
    long number = connection.callbacks.send(callback, stub, rule);
    sent.add(number);
    Objects.requireNonNull(outbox).handles = this;
    return number;
  }

  @Override
  public Object callbackOf(long untrustedNumber, int stub, int rule) {
    return connection.callbacks.get(untrustedNumber).object;
  }

  @Override
  public Message announcement() {
    Message numbers = new Message(Integer.MAX_VALUE);
    sent.forEach(numbers::putLong);
    return numbers;
  }

  @Override
  public void cancel() {
    while (!sent.isEmpty()) {
      connection.callbacks.release(sent.remove(sent.size() - 1), 1, 0);
    }
  }
}
