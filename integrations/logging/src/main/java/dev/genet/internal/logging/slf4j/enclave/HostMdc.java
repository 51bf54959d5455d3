package dev.genet.internal.logging.slf4j.enclave;

import dev.genet.internal.enclave.LogContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.BasicMDCAdapter;

/** The MDC of the thread's partner on the host. The stacks of SLF4J 2 stay in the enclave. */
public final class HostMdc extends BasicMDCAdapter {
  @Override
  public void put(@Nullable String key, @Nullable String value) {
    context().put(required(key), value);
  }

  @Override
  public @Nullable String get(@Nullable String key) {
    return context().values().get(required(key));
  }

  @Override
  public void remove(@Nullable String key) {
    context().remove(required(key));
  }

  @Override
  public void clear() {
    context().clear();
  }

  @Override
  public Map<String, @Nullable String> getCopyOfContextMap() {
    return context().values();
  }

  @Override
  public void setContextMap(@Nullable Map<String, String> values) {
    clear();
    if (values != null) {
      for (Map.Entry<String, String> each : values.entrySet()) {
        put(each.getKey(), each.getValue());
      }
    }
  }

  private static LogContext context() {
    return LogContext.of(HostLogger.API);
  }

  private static String required(@Nullable String key) {
    if (key == null) {
      throw new IllegalArgumentException("A key of the MDC cannot be null");
    }
    return key;
  }
}
