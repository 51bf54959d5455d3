package dev.genet.internal.logging.slf4j.host;

import dev.genet.internal.host.LogEvent;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.spi.CallerBoundaryAware;
import org.slf4j.spi.LoggingEventBuilder;

/** Writes what only SLF4J 2's fluent API can say. A host with 1.7 never runs it. */
final class FluentEvents {
  private FluentEvents() {}

  static void write(Logger logger, int level, List<Marker> markers, LogEvent event) {
    LoggingEventBuilder builder = logger.atLevel(Level.intToLevel(level)).setCause(event.thrown);
    for (Marker marker : markers) {
      builder = builder.addMarker(marker);
    }
    for (int at = 0; at < event.pairs.length; at += 2) {
      builder = builder.addKeyValue((String) event.pairs[at], event.pairs[at + 1]);
    }
    if (builder instanceof CallerBoundaryAware) {
      ((CallerBoundaryAware) builder).setCallerBoundary(LogEvent.BOUNDARY);
    }
    builder.log(event.text);
  }
}
