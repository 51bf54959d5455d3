package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Parameter;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request's parameters, which the container parses. They cross all at once, unless a filter wraps
 * the request: its methods need not agree with one another.
 */
final class Parameters {
  private final Exchange exchange;
  private final Head head;
  private @Nullable Map<String, String[]> all;

  Parameters(Exchange exchange, Head head) {
    this.exchange = exchange;
    this.head = head;
  }

  @Nullable String first(String name) {
    if (!head.isUnwrapped) {
      return exchange.host().parameter(name);
    }
    String[] values = map().get(name);
    return values == null || values.length == 0 ? null : values[0];
  }

  String @Nullable [] values(String name) {
    if (!head.isUnwrapped) {
      return exchange.host().parameterValues(name);
    }
    String[] values = map().get(name);
    return values == null ? null : values.clone();
  }

  Collection<String> names() {
    return head.isUnwrapped ? map().keySet() : Arrays.asList(exchange.host().parameterNames());
  }

  Map<String, String[]> map() {
    if (all == null) {
      Parameter[] given =
          head.parameters != null ? head.parameters : exchange.host().parameterMap();
      Map<String, String[]> map = new LinkedHashMap<>();
      for (Parameter parameter : given) {
        // A copy, or what the servlet does to the array would go back with the head.
        map.put(parameter.name, parameter.values.clone());
      }
      all = Collections.unmodifiableMap(map);
    }
    return all;
  }
}
