package dev.genet.internal.enclave;

import dev.genet.internal.base.JdkLoggerFinder;
import dev.genet.internal.wire.LogRequest;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** The enclave's {@code System.LoggerFinder}, once the build has linked it to that. */
public final class SystemLoggers extends JdkLoggerFinder {
  @Override
  public JdkLogger getLogger(String name, JdkModule caller) {
    return new ToHost(Log.named(LogRequest.SYSTEM_LOGGER, name));
  }

  private static final class ToHost implements JdkLogger {
    private final Log log;

    ToHost(Log log) {
      this.log = log;
    }

    @Override
    public String getName() {
      return log.name;
    }

    @Override
    public boolean isLoggable(JdkLevel level) {
      return log.isEnabled(level.getSeverity());
    }

    @Override
    public void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable thrown) {
      if (isLoggable(level)) {
        log.write(new LogEntry(level.getSeverity(), message, thrown).translatedBy(bundle));
      }
    }

    @Override
    public void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String format,
        @Nullable Object @Nullable [] values) {
      if (isLoggable(level)) {
        log.write(
            new LogEntry(level.getSeverity(), format, null)
                .translatedBy(bundle)
                .toFormatWith(values));
      }
    }
  }
}
