package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.Values;
import dev.genet.internal.shield.Redaction;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a request, a session or the context. Strings and boxes go to the container. Any
 * other value stays here, so that it keeps its identity, and the container holds its number in a
 * row.
 */
final class Attributes {
  private final Exchange exchange;
  private final int scope;
  private final Holder holder;

  Attributes(Exchange exchange, int scope, Holder holder) {
    this.exchange = exchange;
    this.scope = scope;
    this.holder = holder;
  }

  @Nullable Object get(String name) {
    Long missed = null;
    while (true) {
      Row answer = exchange.ask(Op.ATTRIBUTE, scope, name);
      if (Values.isImmutable(answer.get(0))) {
        return answer.get(0);
      }
      Long number = answer.row(0).longNumber(0);
      Object value = holder.valueOf(number, name);
      if (value != null) {
        return value;
      } else if (scope == Scope.REQUEST) {
        throw new EnclaveException(
            "The request's attribute "
                + Redaction.quote(name)
                + " was freed when the servlet that set it returned. Let the container read the application's annotations, and keep the request on one thread. [GEN724]");
      } else if (!Holder.issued(number)) {
        return null;
      } else if (number.equals(missed)) {
        throw new EnclaveException(
            "The host answered with an attribute's value that was replaced or removed, and is"
                + " freed. Set it again in the servlet, and not in the host's code. [GEN722]");
      }
      // Another request may have replaced the value since the host answered.
      missed = number;
    }
  }

  void set(String name, @Nullable Object value) {
    Holder.Kept before = holder.latest(name);
    Holder.Kept kept = value == null || Values.isImmutable(value) ? null : holder.keep(name, value);
    try {
      exchange.ask(Op.SET_ATTRIBUTE, scope, name, kept == null ? value : Row.of(kept.number));
    } catch (RuntimeException refused) {
      if (kept != null) {
        holder.drop(kept);
      }
      throw refused;
    }
    holder.changed(name, before, kept);
  }

  void remove(String name) {
    Holder.Kept before = holder.latest(name);
    exchange.ask(Op.REMOVE_ATTRIBUTE, scope, name);
    holder.changed(name, before, null);
  }

  String[] names() {
    return exchange.ask(Op.ATTRIBUTE_NAMES, scope).texts(0);
  }

  Enumeration<String> enumerate() {
    return Collections.enumeration(Arrays.asList(names()));
  }
}
