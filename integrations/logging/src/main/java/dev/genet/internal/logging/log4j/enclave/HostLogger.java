package dev.genet.internal.logging.log4j.enclave;

import dev.genet.internal.enclave.Log;
import dev.genet.internal.enclave.LogEntry;
import dev.genet.internal.logging.log4j.Levels;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.MessageFactory;
import org.apache.logging.log4j.spi.AbstractLogger;
import org.apache.logging.log4j.spi.ExtendedLogger;
import org.jspecify.annotations.Nullable;

/** A logger of Log4j's API. Its messages are formatted in the enclave, and cross as text. */
public final class HostLogger extends AbstractLogger {
  public static final String API = "log4j";

  private static final long serialVersionUID = 1L;

  private final transient Log log;

  private HostLogger(Log log, @Nullable MessageFactory messages) {
    super(log.name, messages);
    this.log = log;
  }

  public static ExtendedLogger named(String name, @Nullable MessageFactory messages) {
    Log log = Log.named(API, name);
    if (messages != null) {
      return new HostLogger(log, messages);
    }
    Object known = log.facade();
    return (ExtendedLogger) (known != null ? known : log.adopt(new HostLogger(log, null)));
  }

  @Override
  public void logMessage(
      String boundary,
      Level level,
      @Nullable Marker marker,
      Message message,
      @Nullable Throwable thrown) {
    String text = message.getFormattedMessage();
    LogEntry entry =
        new LogEntry(
                Levels.severityOf(level),
                message.getFormat(),
                thrown != null ? thrown : message.getThrowable())
            .formatted(text);
    log.write(marker == null ? entry : withParents(entry.marked(marker.getName(), null), marker));
  }

  private static LogEntry withParents(LogEntry entry, Marker marker) {
    if (marker.hasParents()) {
      for (Marker parent : marker.getParents()) {
        withParents(entry.marked(marker.getName(), parent.getName()), parent);
      }
    }
    return entry;
  }

  @Override
  public Level getLevel() {
    return Levels.atLeast(log.threshold());
  }

  @Override
  public boolean isEnabled(Level level) {
    return log.isEnabled(Levels.severityOf(level));
  }

  @Override
  public boolean isEnabled(
      Level level, @Nullable Marker marker, @Nullable Message message, @Nullable Throwable thrown) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable CharSequence message,
      @Nullable Throwable thrown) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level, @Nullable Marker marker, @Nullable Object message, @Nullable Throwable thrown) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level, @Nullable Marker marker, @Nullable String message, @Nullable Throwable thrown) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(Level level, @Nullable Marker marker, @Nullable String message) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level, @Nullable Marker marker, @Nullable String message, @Nullable Object... values) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level, @Nullable Marker marker, @Nullable String message, @Nullable Object p0) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4,
      @Nullable Object p5) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4,
      @Nullable Object p5,
      @Nullable Object p6) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4,
      @Nullable Object p5,
      @Nullable Object p6,
      @Nullable Object p7) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4,
      @Nullable Object p5,
      @Nullable Object p6,
      @Nullable Object p7,
      @Nullable Object p8) {
    return isEnabled(level);
  }

  @Override
  public boolean isEnabled(
      Level level,
      @Nullable Marker marker,
      @Nullable String message,
      @Nullable Object p0,
      @Nullable Object p1,
      @Nullable Object p2,
      @Nullable Object p3,
      @Nullable Object p4,
      @Nullable Object p5,
      @Nullable Object p6,
      @Nullable Object p7,
      @Nullable Object p8,
      @Nullable Object p9) {
    return isEnabled(level);
  }
}
