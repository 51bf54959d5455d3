package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Row;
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
    if (!head.isUnwrapped()) {
      return exchange.ask(Op.PARAMETER, name).optionalText(0);
    }
    String[] values = map().get(name);
    return values == null || values.length == 0 ? null : values[0];
  }

  String @Nullable [] values(String name) {
    if (!head.isUnwrapped()) {
      Row answer = exchange.ask(Op.PARAMETER_VALUES, name);
      return answer.isNull(0) ? null : answer.texts(0);
    }
    String[] values = map().get(name);
    return values == null ? null : values.clone();
  }

  Collection<String> names() {
    return head.isUnwrapped()
        ? map().keySet()
        : Arrays.asList(exchange.ask(Op.PARAMETER_NAMES).texts(0));
  }

  Map<String, String[]> map() {
    if (all == null) {
      Row row = head.parameters != null ? head.parameters : exchange.ask(Op.PARAMETER_MAP).row(0);
      Map<String, String[]> map = new LinkedHashMap<>();
      for (int i = 0; i < row.size(); i += 2) {
        map.put(row.text(i), row.texts(i + 1));
      }
      all = Collections.unmodifiableMap(map);
    }
    return all;
  }
}
