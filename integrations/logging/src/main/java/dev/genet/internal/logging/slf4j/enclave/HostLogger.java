package dev.genet.internal.logging.slf4j.enclave;

import dev.genet.internal.enclave.Log;
import dev.genet.internal.enclave.LogEntry;
import dev.genet.internal.wire.Severity;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.FormattingTuple;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.spi.LoggingEventBuilder;

/** A logger of SLF4J 1.7 or 2. It extends neither's base class, since each lacks the other's. */
public class HostLogger implements Logger {
  static final String API = "slf4j";

  final Log log;

  HostLogger(Log log) {
    this.log = log;
  }

  public static Logger named(String name) {
    Log log = Log.named(API, name);
    Object known = log.facade();
    return (Logger) (known != null ? known : log.adopt(new HostLogger(log)));
  }

  @Override
  public String getName() {
    return log.name;
  }

  /** Only SLF4J 2 calls this, and only then does the enclave keep it. */
  @Override
  public LoggingEventBuilder makeLoggingEventBuilder(Level level) {
    return FluentLogger.builderFor(log, level);
  }

  @Override
  public boolean isTraceEnabled() {
    return log.isEnabled(Severity.TRACE);
  }

  @Override
  public boolean isTraceEnabled(@Nullable Marker marker) {
    return log.isEnabled(Severity.TRACE);
  }

  @Override
  public void trace(@Nullable String text) {
    write(Severity.TRACE, null, text, null);
  }

  @Override
  public void trace(@Nullable String text, @Nullable Object value) {
    format(Severity.TRACE, null, text, new Object[] {value});
  }

  @Override
  public void trace(@Nullable String text, @Nullable Object first, @Nullable Object second) {
    format(Severity.TRACE, null, text, new Object[] {first, second});
  }

  @Override
  public void trace(@Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.TRACE, null, text, values);
  }

  @Override
  public void trace(@Nullable String text, @Nullable Throwable thrown) {
    write(Severity.TRACE, null, text, thrown);
  }

  @Override
  public void trace(@Nullable Marker marker, @Nullable String text) {
    write(Severity.TRACE, marker, text, null);
  }

  @Override
  public void trace(@Nullable Marker marker, @Nullable String text, @Nullable Object value) {
    format(Severity.TRACE, marker, text, new Object[] {value});
  }

  @Override
  public void trace(
      @Nullable Marker marker,
      @Nullable String text,
      @Nullable Object first,
      @Nullable Object second) {
    format(Severity.TRACE, marker, text, new Object[] {first, second});
  }

  @Override
  public void trace(
      @Nullable Marker marker, @Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.TRACE, marker, text, values);
  }

  @Override
  public void trace(@Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    write(Severity.TRACE, marker, text, thrown);
  }

  @Override
  public boolean isDebugEnabled() {
    return log.isEnabled(Severity.DEBUG);
  }

  @Override
  public boolean isDebugEnabled(@Nullable Marker marker) {
    return log.isEnabled(Severity.DEBUG);
  }

  @Override
  public void debug(@Nullable String text) {
    write(Severity.DEBUG, null, text, null);
  }

  @Override
  public void debug(@Nullable String text, @Nullable Object value) {
    format(Severity.DEBUG, null, text, new Object[] {value});
  }

  @Override
  public void debug(@Nullable String text, @Nullable Object first, @Nullable Object second) {
    format(Severity.DEBUG, null, text, new Object[] {first, second});
  }

  @Override
  public void debug(@Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.DEBUG, null, text, values);
  }

  @Override
  public void debug(@Nullable String text, @Nullable Throwable thrown) {
    write(Severity.DEBUG, null, text, thrown);
  }

  @Override
  public void debug(@Nullable Marker marker, @Nullable String text) {
    write(Severity.DEBUG, marker, text, null);
  }

  @Override
  public void debug(@Nullable Marker marker, @Nullable String text, @Nullable Object value) {
    format(Severity.DEBUG, marker, text, new Object[] {value});
  }

  @Override
  public void debug(
      @Nullable Marker marker,
      @Nullable String text,
      @Nullable Object first,
      @Nullable Object second) {
    format(Severity.DEBUG, marker, text, new Object[] {first, second});
  }

  @Override
  public void debug(
      @Nullable Marker marker, @Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.DEBUG, marker, text, values);
  }

  @Override
  public void debug(@Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    write(Severity.DEBUG, marker, text, thrown);
  }

  @Override
  public boolean isInfoEnabled() {
    return log.isEnabled(Severity.INFO);
  }

  @Override
  public boolean isInfoEnabled(@Nullable Marker marker) {
    return log.isEnabled(Severity.INFO);
  }

  @Override
  public void info(@Nullable String text) {
    write(Severity.INFO, null, text, null);
  }

  @Override
  public void info(@Nullable String text, @Nullable Object value) {
    format(Severity.INFO, null, text, new Object[] {value});
  }

  @Override
  public void info(@Nullable String text, @Nullable Object first, @Nullable Object second) {
    format(Severity.INFO, null, text, new Object[] {first, second});
  }

  @Override
  public void info(@Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.INFO, null, text, values);
  }

  @Override
  public void info(@Nullable String text, @Nullable Throwable thrown) {
    write(Severity.INFO, null, text, thrown);
  }

  @Override
  public void info(@Nullable Marker marker, @Nullable String text) {
    write(Severity.INFO, marker, text, null);
  }

  @Override
  public void info(@Nullable Marker marker, @Nullable String text, @Nullable Object value) {
    format(Severity.INFO, marker, text, new Object[] {value});
  }

  @Override
  public void info(
      @Nullable Marker marker,
      @Nullable String text,
      @Nullable Object first,
      @Nullable Object second) {
    format(Severity.INFO, marker, text, new Object[] {first, second});
  }

  @Override
  public void info(
      @Nullable Marker marker, @Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.INFO, marker, text, values);
  }

  @Override
  public void info(@Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    write(Severity.INFO, marker, text, thrown);
  }

  @Override
  public boolean isWarnEnabled() {
    return log.isEnabled(Severity.WARN);
  }

  @Override
  public boolean isWarnEnabled(@Nullable Marker marker) {
    return log.isEnabled(Severity.WARN);
  }

  @Override
  public void warn(@Nullable String text) {
    write(Severity.WARN, null, text, null);
  }

  @Override
  public void warn(@Nullable String text, @Nullable Object value) {
    format(Severity.WARN, null, text, new Object[] {value});
  }

  @Override
  public void warn(@Nullable String text, @Nullable Object first, @Nullable Object second) {
    format(Severity.WARN, null, text, new Object[] {first, second});
  }

  @Override
  public void warn(@Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.WARN, null, text, values);
  }

  @Override
  public void warn(@Nullable String text, @Nullable Throwable thrown) {
    write(Severity.WARN, null, text, thrown);
  }

  @Override
  public void warn(@Nullable Marker marker, @Nullable String text) {
    write(Severity.WARN, marker, text, null);
  }

  @Override
  public void warn(@Nullable Marker marker, @Nullable String text, @Nullable Object value) {
    format(Severity.WARN, marker, text, new Object[] {value});
  }

  @Override
  public void warn(
      @Nullable Marker marker,
      @Nullable String text,
      @Nullable Object first,
      @Nullable Object second) {
    format(Severity.WARN, marker, text, new Object[] {first, second});
  }

  @Override
  public void warn(
      @Nullable Marker marker, @Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.WARN, marker, text, values);
  }

  @Override
  public void warn(@Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    write(Severity.WARN, marker, text, thrown);
  }

  @Override
  public boolean isErrorEnabled() {
    return log.isEnabled(Severity.ERROR);
  }

  @Override
  public boolean isErrorEnabled(@Nullable Marker marker) {
    return log.isEnabled(Severity.ERROR);
  }

  @Override
  public void error(@Nullable String text) {
    write(Severity.ERROR, null, text, null);
  }

  @Override
  public void error(@Nullable String text, @Nullable Object value) {
    format(Severity.ERROR, null, text, new Object[] {value});
  }

  @Override
  public void error(@Nullable String text, @Nullable Object first, @Nullable Object second) {
    format(Severity.ERROR, null, text, new Object[] {first, second});
  }

  @Override
  public void error(@Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.ERROR, null, text, values);
  }

  @Override
  public void error(@Nullable String text, @Nullable Throwable thrown) {
    write(Severity.ERROR, null, text, thrown);
  }

  @Override
  public void error(@Nullable Marker marker, @Nullable String text) {
    write(Severity.ERROR, marker, text, null);
  }

  @Override
  public void error(@Nullable Marker marker, @Nullable String text, @Nullable Object value) {
    format(Severity.ERROR, marker, text, new Object[] {value});
  }

  @Override
  public void error(
      @Nullable Marker marker,
      @Nullable String text,
      @Nullable Object first,
      @Nullable Object second) {
    format(Severity.ERROR, marker, text, new Object[] {first, second});
  }

  @Override
  public void error(
      @Nullable Marker marker, @Nullable String text, @Nullable Object @Nullable ... values) {
    format(Severity.ERROR, marker, text, values);
  }

  @Override
  public void error(@Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    write(Severity.ERROR, marker, text, thrown);
  }

  private void write(
      int severity, @Nullable Marker marker, @Nullable String text, @Nullable Throwable thrown) {
    if (log.isEnabled(severity)) {
      log.write(marked(new LogEntry(severity, text, thrown), marker));
    }
  }

  private void format(
      int severity,
      @Nullable Marker marker,
      @Nullable String pattern,
      @Nullable Object @Nullable [] values) {
    if (log.isEnabled(severity)) {
      log.write(marked(entryOf(severity, pattern, values, null), marker));
    }
  }

  static LogEntry entryOf(
      int severity,
      @Nullable String pattern,
      @Nullable Object @Nullable [] values,
      @Nullable Throwable thrown) {
    FormattingTuple parts = MessageFormatter.arrayFormat(pattern, values);
    return new LogEntry(severity, pattern, thrown != null ? thrown : parts.getThrowable())
        .formatted(parts.getMessage());
  }

  static LogEntry marked(LogEntry entry, @Nullable Marker marker) {
    return marker == null ? entry : withReferences(entry.marked(marker.getName(), null), marker);
  }

  private static LogEntry withReferences(LogEntry entry, Marker marker) {
    for (Iterator<Marker> all = marker.iterator(); all.hasNext(); ) {
      Marker reference = all.next();
      withReferences(entry.marked(marker.getName(), reference.getName()), reference);
    }
    return entry;
  }
}
