package dev.genet.internal.logging.slf4j.enclave;

import java.io.Closeable;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.spi.MDCAdapter;

/** Takes the place of {@code MDC}. */
public final class Mdc {
  private static final MDCAdapter ADAPTER = new HostMdc();

  private Mdc() {}

  /** Removes its key when it is closed. */
  public static final class MDCCloseable implements Closeable {
    private final String key;

    MDCCloseable(String key) {
      this.key = key;
    }

    @Override
    public void close() {
      remove(key);
    }
  }

  public static void put(String key, @Nullable String value) {
    ADAPTER.put(key, value);
  }

  public static MDCCloseable putCloseable(String key, @Nullable String value) {
    put(key, value);
    return new MDCCloseable(key);
  }

  public static @Nullable String get(String key) {
    return ADAPTER.get(key);
  }

  public static void remove(String key) {
    ADAPTER.remove(key);
  }

  public static void clear() {
    ADAPTER.clear();
  }

  public static Map<String, String> getCopyOfContextMap() {
    return ADAPTER.getCopyOfContextMap();
  }

  public static void setContextMap(@Nullable Map<String, String> values) {
    ADAPTER.setContextMap(values);
  }

  public static void pushByKey(String key, String value) {
    ADAPTER.pushByKey(key, value);
  }

  public static @Nullable String popByKey(String key) {
    return ADAPTER.popByKey(key);
  }

  public static MDCAdapter getMDCAdapter() {
    return ADAPTER;
  }
}
