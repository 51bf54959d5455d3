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
      InnerLogger inner = InnerLogger.find(log.name);
      return inner == null ? log.isEnabled(level.getSeverity()) : inner.takes(level.getSeverity());
    }

    @Override
    public void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable thrown) {
      write(level.getSeverity(), bundle, message, null, thrown);
    }

    @Override
    public void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String format,
        @Nullable Object @Nullable [] values) {
      write(level.getSeverity(), bundle, format, values, null);
    }

    private void write(
        int severity,
        @Nullable ResourceBundle bundle,
        @Nullable String pattern,
        @Nullable Object @Nullable [] values,
        @Nullable Throwable thrown) {
      InnerLogger inner = InnerLogger.find(log.name);
      if (inner != null) {
        inner.write(severity, bundle, pattern, values, thrown);
      } else if (log.isEnabled(severity)) {
        log.write(
            new LogEntry(severity, pattern, thrown).translatedBy(bundle).toFormatWith(values));
      }
    }
  }
}
