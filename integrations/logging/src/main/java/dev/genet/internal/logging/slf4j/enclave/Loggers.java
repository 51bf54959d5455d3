package dev.genet.internal.logging.slf4j.enclave;

import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;

/** Takes the place of {@code LoggerFactory}, and so seeks no back end. */
public final class Loggers {
  private Loggers() {}

  public static Logger getLogger(String name) {
    return HostLogger.named(name);
  }

  public static Logger getLogger(Class<?> type) {
    return HostLogger.named(type.getName());
  }

  public static ILoggerFactory getILoggerFactory() {
    return HostLogger::named;
  }
}
