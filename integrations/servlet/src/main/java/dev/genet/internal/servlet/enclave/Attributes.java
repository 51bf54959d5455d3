package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a request, a session or the context. Strings and boxes go to the container. Any
 * other value stays here, so that it keeps its identity, and the container holds its number in a
 * row.
 */
final class Attributes {
  private static final Map<Long, Object> KEPT = new ConcurrentHashMap<>();

  /** Starts anywhere, since sessions outlive an enclave and still hold its numbers. */
  private static final AtomicLong NEXT_NUMBER =
      new AtomicLong(ThreadLocalRandom.current().nextLong());

  private final Exchange exchange;
  private final int scope;

  Attributes(Exchange exchange, int scope) {
    this.exchange = exchange;
    this.scope = scope;
  }

  static void release(Row numbers) {
    for (int i = 0; i < numbers.size(); i++) {
      KEPT.remove(numbers.longNumber(i));
    }
  }

  @Nullable Object get(String name) {
    Long missed = null;
    while (true) {
      Row answer = exchange.ask(Op.ATTRIBUTE, scope, name);
      if (Values.isImmutable(answer.get(0))) {
        return answer.get(0);
      }
      Long number = answer.row(0).longNumber(0);
      Object value = KEPT.get(number);
      if (value == null && scope == Scope.REQUEST) {
        throw new EnclaveException(
            "The request's attribute "
                + name
                + " was freed when the servlet that set it returned. Let the container read the application's annotations, and keep the request on one thread.");
      }
      // Another request may have replaced the value since the host answered.
      if (value != null || number.equals(missed)) {
        return value;
      }
      missed = number;
    }
  }

  void set(String name, @Nullable Object value) {
    if (value == null || Values.isImmutable(value)) {
      exchange.ask(Op.SET_ATTRIBUTE, scope, name, value);
      return;
    }
    long number = NEXT_NUMBER.getAndIncrement();
    KEPT.put(number, value);
    try {
      exchange.ask(Op.SET_ATTRIBUTE, scope, name, Row.of(number));
    } catch (RuntimeException refused) {
      KEPT.remove(number);
      throw refused;
    }
  }

  void remove(String name) {
    exchange.ask(Op.REMOVE_ATTRIBUTE, scope, name);
  }

  String[] names() {
    return exchange.ask(Op.ATTRIBUTE_NAMES, scope).texts(0);
  }

  Enumeration<String> enumerate() {
    return Collections.enumeration(Arrays.asList(names()));
  }
}
