package dev.genet.internal.logging.slf4j.host;

import dev.genet.internal.host.LogBridge;
import dev.genet.internal.host.LogEvent;
import dev.genet.internal.wire.Severity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.Marker;
import org.slf4j.MarkerFactory;
import org.slf4j.spi.LocationAwareLogger;

/** SLF4J 1.7 or 2 on the host. */
public final class Bridge implements LogBridge {
  @Override
  public Sink open(String name) {
    return new ToLogger(LoggerFactory.getLogger(name));
  }

  @Override
  public Map<String, String> values() {
    Map<String, String> values = MDC.getCopyOfContextMap();
    return values != null ? values : Collections.emptyMap();
  }

  @Override
  public void put(String key, @Nullable String value) {
    MDC.put(key, value);
  }

  @Override
  public void remove(String key) {
    MDC.remove(key);
  }

  @Override
  public void clear() {
    MDC.clear();
  }

  private static final class ToLogger implements Sink {
    private final Logger logger;

    ToLogger(Logger logger) {
      this.logger = logger;
    }

    @Override
    public int threshold() {
      if (logger.isInfoEnabled()) {
        return !logger.isDebugEnabled()
            ? Severity.INFO
            : logger.isTraceEnabled() ? Severity.TRACE : Severity.DEBUG;
      }
      return logger.isWarnEnabled()
          ? Severity.WARN
          : logger.isErrorEnabled() ? Severity.ERROR : Severity.OFF;
    }

    @Override
    public void write(LogEvent event) {
      List<Marker> markers = markersOf(event);
      Marker marker = markers.isEmpty() ? null : markers.get(0);
      int level = levelOf(event.severity);
      if (markers.size() > 1 || event.pairs.length > 0) {
        FluentEvents.write(logger, level, markers, event);
      } else if (logger instanceof LocationAwareLogger) {
        ((LocationAwareLogger) logger)
            .log(marker, LogEvent.BOUNDARY, level, event.text, null, event.thrown);
      } else if (level == LocationAwareLogger.ERROR_INT) {
        logger.error(marker, event.text, event.thrown);
      } else if (level == LocationAwareLogger.WARN_INT) {
        logger.warn(marker, event.text, event.thrown);
      } else if (level == LocationAwareLogger.INFO_INT) {
        logger.info(marker, event.text, event.thrown);
      } else if (level == LocationAwareLogger.DEBUG_INT) {
        logger.debug(marker, event.text, event.thrown);
      } else {
        logger.trace(marker, event.text, event.thrown);
      }
    }

    private static int levelOf(int severity) {
      if (severity >= Severity.WARN) {
        return severity >= Severity.ERROR
            ? LocationAwareLogger.ERROR_INT
            : LocationAwareLogger.WARN_INT;
      }
      return severity >= Severity.INFO
          ? LocationAwareLogger.INFO_INT
          : severity >= Severity.DEBUG
              ? LocationAwareLogger.DEBUG_INT
              : LocationAwareLogger.TRACE_INT;
    }

    private static List<Marker> markersOf(LogEvent event) {
      List<Marker> markers = new ArrayList<>();
      for (int at = 0; at < event.markers.size(); at += 2) {
        Marker marker = MarkerFactory.getMarker(event.markers.get(at));
        String reference = event.markers.get(at + 1);
        if (reference == null) {
          markers.add(marker);
        } else {
          marker.add(MarkerFactory.getMarker(reference));
        }
      }
      return markers;
    }
  }
}
