package dev.genet.internal.logging.log4j.host;

import dev.genet.internal.host.LogBridge;
import dev.genet.internal.host.LogEvent;
import dev.genet.internal.logging.log4j.Levels;
import dev.genet.internal.wire.Severity;
import java.util.List;
import java.util.Map;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.MarkerManager;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.SimpleMessage;
import org.apache.logging.log4j.spi.ExtendedLogger;
import org.jspecify.annotations.Nullable;

/** Log4j's API on the host. */
public final class Bridge implements LogBridge {
  @Override
  public Sink open(String name) {
    return new ToLogger((ExtendedLogger) LogManager.getLogger(name));
  }

  @Override
  public Map<String, String> values() {
    return ThreadContext.getContext();
  }

  @Override
  public void put(String key, @Nullable String value) {
    ThreadContext.put(key, value);
  }

  @Override
  public void remove(String key) {
    ThreadContext.remove(key);
  }

  @Override
  public void clear() {
    ThreadContext.clearMap();
  }

  @Override
  public List<String> stack() {
    return ThreadContext.getImmutableStack().asList();
  }

  @Override
  public void restack(int depth, @Nullable String text) {
    if (depth < ThreadContext.getDepth()) {
      ThreadContext.trim(depth);
    }
    if (text != null) {
      ThreadContext.push(text);
    }
  }

  private static final class ToLogger implements Sink {
    private final ExtendedLogger logger;

    ToLogger(ExtendedLogger logger) {
      this.logger = logger;
    }

    @Override
    public int threshold() {
      Level level = logger.getLevel();
      return level.equals(Level.OFF) ? Severity.OFF : Levels.severityOf(level);
    }

    @Override
    public void write(LogEvent event) {
      Marker marker = null;
      for (int at = event.markers.size() - 2; at >= 0; at -= 2) {
        marker = MarkerManager.getMarker(event.markers.get(at));
        String parent = event.markers.get(at + 1);
        if (parent != null) {
          marker.addParents(MarkerManager.getMarker(parent));
        }
      }
      Message message = new SimpleMessage(event.text);
      logger.logIfEnabled(
          LogEvent.BOUNDARY, Levels.atLeast(event.severity), marker, message, event.thrown);
    }
  }
}
