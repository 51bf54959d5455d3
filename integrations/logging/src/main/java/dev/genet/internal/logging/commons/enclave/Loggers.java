package dev.genet.internal.logging.commons.enclave;

import org.apache.commons.logging.Log;
import org.jspecify.annotations.Nullable;

/** Takes the place of {@code LogFactory}, and so seeks no back end. */
public final class Loggers {
  private Loggers() {}

  public static Log getLog(String name) {
    return HostLogger.named(name);
  }

  public static Log getLog(Class<?> type) {
    return getLog(type.getName());
  }

  public static Loggers getFactory() {
    return new Loggers();
  }

  public Log getInstance(String name) {
    return getLog(name);
  }

  public Log getInstance(Class<?> type) {
    return getLog(type);
  }

  /** The enclave holds nothing of a class loader's. */
  public static void release(@Nullable ClassLoader loader) {}

  public static void releaseAll() {}
}
