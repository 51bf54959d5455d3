package dev.genet.internal.logging.log4j.enclave;

import dev.genet.internal.enclave.Log;
import org.apache.logging.log4j.message.MessageFactory;
import org.apache.logging.log4j.spi.ExtendedLogger;
import org.apache.logging.log4j.spi.LoggerContext;
import org.jspecify.annotations.Nullable;

/** The only {@code LoggerContext} in the enclave. */
public final class HostLoggers implements LoggerContext {
  @Override
  public @Nullable Object getExternalContext() {
    return null;
  }

  @Override
  public ExtendedLogger getLogger(String name) {
    return HostLogger.named(name, null);
  }

  @Override
  public ExtendedLogger getLogger(String name, @Nullable MessageFactory messages) {
    return HostLogger.named(name, messages);
  }

  @Override
  public boolean hasLogger(String name) {
    return Log.named(HostLogger.API, name).facade() != null;
  }

  @Override
  public boolean hasLogger(String name, MessageFactory messages) {
    return hasLogger(name);
  }

  @Override
  public boolean hasLogger(String name, Class<? extends MessageFactory> messages) {
    return hasLogger(name);
  }
}
