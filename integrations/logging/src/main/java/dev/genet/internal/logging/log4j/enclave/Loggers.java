package dev.genet.internal.logging.log4j.enclave;

import dev.genet.internal.enclave.Log;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.message.MessageFactory;
import org.apache.logging.log4j.message.StringFormatterMessageFactory;
import org.apache.logging.log4j.spi.LoggerContext;
import org.jspecify.annotations.Nullable;

/** Takes the place of {@code LogManager}, and so seeks no back end. */
public final class Loggers {
  private Loggers() {}

  public static Logger getRootLogger() {
    return getLogger("");
  }

  public static Logger getLogger() {
    return named(null, null);
  }

  public static Logger getLogger(@Nullable MessageFactory messages) {
    return named(null, messages);
  }

  public static Logger getFormatterLogger() {
    return named(null, StringFormatterMessageFactory.INSTANCE);
  }

  public static Logger getLogger(@Nullable Class<?> type) {
    return named(nameOf(type), null);
  }

  public static Logger getLogger(@Nullable Class<?> type, @Nullable MessageFactory messages) {
    return named(nameOf(type), messages);
  }

  public static Logger getFormatterLogger(@Nullable Class<?> type) {
    return named(nameOf(type), StringFormatterMessageFactory.INSTANCE);
  }

  public static Logger getLogger(@Nullable Object value) {
    return named(nameOf(value), null);
  }

  public static Logger getLogger(@Nullable Object value, @Nullable MessageFactory messages) {
    return named(nameOf(value), messages);
  }

  public static Logger getFormatterLogger(@Nullable Object value) {
    return named(nameOf(value), StringFormatterMessageFactory.INSTANCE);
  }

  public static Logger getLogger(@Nullable String name) {
    return named(name, null);
  }

  public static Logger getLogger(@Nullable String name, @Nullable MessageFactory messages) {
    return named(name, messages);
  }

  public static Logger getFormatterLogger(@Nullable String name) {
    return named(name, StringFormatterMessageFactory.INSTANCE);
  }

  public static LoggerContext getContext() {
    return new HostLoggers();
  }

  public static LoggerContext getContext(boolean current) {
    return new HostLoggers();
  }

  public static LoggerContext getContext(@Nullable ClassLoader loader, boolean current) {
    return new HostLoggers();
  }

  public static boolean exists(String name) {
    return getContext().hasLogger(name);
  }

  /** Without a name, it is that of the calling class. */
  private static Logger named(@Nullable String name, @Nullable MessageFactory messages) {
    return HostLogger.named(name != null ? name : Log.callersClass().replace('$', '.'), messages);
  }

  private static @Nullable String nameOf(@Nullable Object value) {
    return value == null ? null : nameOf(value.getClass());
  }

  private static @Nullable String nameOf(@Nullable Class<?> type) {
    String canonical = type == null ? null : type.getCanonicalName();
    return canonical != null || type == null ? canonical : type.getName();
  }
}
