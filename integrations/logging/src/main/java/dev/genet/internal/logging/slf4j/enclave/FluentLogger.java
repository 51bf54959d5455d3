package dev.genet.internal.logging.slf4j.enclave;

import dev.genet.internal.enclave.Log;
import dev.genet.internal.enclave.LogEntry;
import dev.genet.internal.wire.Severity;
import org.slf4j.Marker;
import org.slf4j.event.KeyValuePair;
import org.slf4j.event.Level;
import org.slf4j.event.LoggingEvent;
import org.slf4j.spi.DefaultLoggingEventBuilder;
import org.slf4j.spi.LoggingEventAware;
import org.slf4j.spi.LoggingEventBuilder;

/** Takes the events of SLF4J 2's fluent API whole, with their keys and values. */
final class FluentLogger extends HostLogger implements LoggingEventAware {
  private static final int[] SEVERITIES = {
    Severity.ERROR, Severity.WARN, Severity.INFO, Severity.DEBUG, Severity.TRACE
  };

  private FluentLogger(Log log) {
    super(log);
  }

  static LoggingEventBuilder builderFor(Log log, Level level) {
    return new DefaultLoggingEventBuilder(new FluentLogger(log), level);
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public void log(LoggingEvent event) {
    int severity = SEVERITIES[event.getLevel().ordinal()];
    if (!log.isEnabled(severity)) {
      return;
    }
    LogEntry entry =
        entryOf(severity, event.getMessage(), event.getArgumentArray(), event.getThrowable());
    if (event.getMarkers() != null) {
      for (Marker marker : event.getMarkers()) {
        marked(entry, marker);
      }
    }
    if (event.getKeyValuePairs() != null) {
      for (KeyValuePair pair : event.getKeyValuePairs()) {
        entry.with(pair.key, pair.value);
      }
    }
    log.write(entry);
  }
}
