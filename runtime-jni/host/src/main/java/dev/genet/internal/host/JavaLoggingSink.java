package dev.genet.internal.host;

import dev.genet.internal.wire.Severity;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** A logger of {@code java.util.logging}. */
final class JavaLoggingSink implements LogBridge.Sink {
  private final Logger logger;

  JavaLoggingSink(String name) {
    logger = Logger.getLogger(name);
  }

  @Override
  public int threshold() {
    // A bridge to another API keeps its levels elsewhere, and answers only isLoggable.
    if (logger.getClass() != Logger.class) {
      return Stream.of(
              Level.FINEST,
              Level.FINER,
              Level.FINE,
              Level.CONFIG,
              Level.INFO,
              Level.WARNING,
              Level.SEVERE)
          .filter(logger::isLoggable)
          .mapToInt(Level::intValue)
          .findFirst()
          .orElse(Severity.OFF);
    }
    for (Logger above = logger; above != null; above = above.getParent()) {
      Level level = above.getLevel();
      if (level != null) {
        return level.intValue();
      }
    }
    return Severity.INFO;
  }

  @Override
  public void write(LogEvent event) {
    LogRecord record = new LogRecord(Level.parse(Integer.toString(event.severity)), event.text);
    record.setLoggerName(logger.getName());
    record.setSourceClassName(event.source.getClassName());
    record.setSourceMethodName(
        event.source.getMethodName().isEmpty() ? null : event.source.getMethodName());
    record.setParameters(event.arguments.length == 0 ? null : event.arguments);
    record.setThrown(event.thrown);
    logger.log(record);
  }
}
