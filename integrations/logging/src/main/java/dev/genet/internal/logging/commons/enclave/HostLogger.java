package dev.genet.internal.logging.commons.enclave;

import dev.genet.internal.enclave.Log;
import dev.genet.internal.enclave.LogEntry;
import dev.genet.internal.wire.Severity;
import org.jspecify.annotations.Nullable;

/** A log of Commons Logging. */
public final class HostLogger implements org.apache.commons.logging.Log {
  private final Log log;

  private HostLogger(Log log) {
    this.log = log;
  }

  public static HostLogger named(String name) {
    Log log = Log.named("commons", name);
    Object known = log.facade();
    return (HostLogger) (known != null ? known : log.adopt(new HostLogger(log)));
  }

  @Override
  public boolean isTraceEnabled() {
    return log.isEnabled(Severity.TRACE);
  }

  @Override
  public void trace(@Nullable Object message) {
    write(Severity.TRACE, message, null);
  }

  @Override
  public void trace(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.TRACE, message, thrown);
  }

  @Override
  public boolean isDebugEnabled() {
    return log.isEnabled(Severity.DEBUG);
  }

  @Override
  public void debug(@Nullable Object message) {
    write(Severity.DEBUG, message, null);
  }

  @Override
  public void debug(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.DEBUG, message, thrown);
  }

  @Override
  public boolean isInfoEnabled() {
    return log.isEnabled(Severity.INFO);
  }

  @Override
  public void info(@Nullable Object message) {
    write(Severity.INFO, message, null);
  }

  @Override
  public void info(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.INFO, message, thrown);
  }

  @Override
  public boolean isWarnEnabled() {
    return log.isEnabled(Severity.WARN);
  }

  @Override
  public void warn(@Nullable Object message) {
    write(Severity.WARN, message, null);
  }

  @Override
  public void warn(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.WARN, message, thrown);
  }

  @Override
  public boolean isErrorEnabled() {
    return log.isEnabled(Severity.ERROR);
  }

  @Override
  public void error(@Nullable Object message) {
    write(Severity.ERROR, message, null);
  }

  @Override
  public void error(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.ERROR, message, thrown);
  }

  @Override
  public boolean isFatalEnabled() {
    return log.isEnabled(Severity.FATAL);
  }

  @Override
  public void fatal(@Nullable Object message) {
    write(Severity.FATAL, message, null);
  }

  @Override
  public void fatal(@Nullable Object message, @Nullable Throwable thrown) {
    write(Severity.FATAL, message, thrown);
  }

  private void write(int severity, @Nullable Object message, @Nullable Throwable thrown) {
    if (log.isEnabled(severity)) {
      log.write(new LogEntry(severity, String.valueOf(message), thrown));
    }
  }
}
