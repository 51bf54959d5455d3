package dev.genet.internal.servlet.enclave;

import dev.genet.EnclaveException;
import dev.genet.internal.servlet.wire.Scope;
import dev.genet.internal.servlet.wire.Value;
import dev.genet.internal.shield.Redaction;
import dev.genet.internal.wire.Refusal;
import dev.genet.internal.wire.Secrecy;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import org.jspecify.annotations.Nullable;

/**
 * The attributes of a request, a session or the context. Strings and boxes go to the container. Any
 * other value stays here, so that it keeps its identity, and the container holds its number.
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
      Value untrusted = exchange.host().attribute(scope, name);
      Long number = untrusted.number;
      if (untrusted.hostsClass != null) {
        throw new EnclaveException(
            "The attribute "
                + name
                + " is a "
                + untrusted.hostsClass
                + " that the host's code set. Only strings and boxed primitives enter an enclave as"
                + " attributes: have the host set what the servlet needs as one of those. [GEN723]");
      } else if (number == null) {
        return untrusted.plain();
      }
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
    Holder.Kept kept = value == null || Value.isPlain(value) ? null : holder.keep(name, value);
    if (kept == null) {
      // Which kind of value it is, or that it is null, may be the secret.
      Refusal.blockIfSecret("What the servlet passes to set attribute", Secrecy.labelOf(value));
    }
    try {
      exchange
          .host()
          .setAttribute(scope, name, kept == null ? Value.of(value) : Value.inEnclave(kept.number));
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
    exchange.host().removeAttribute(scope, name);
    holder.changed(name, before, null);
  }

  String[] names() {
    return exchange.host().attributeNames(scope);
  }

  Enumeration<String> enumerate() {
    return Collections.enumeration(Arrays.asList(names()));
  }
}
