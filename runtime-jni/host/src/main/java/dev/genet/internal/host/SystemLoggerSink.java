package dev.genet.internal.host;

import dev.genet.internal.wire.Severity;
import java.lang.reflect.Method;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@code System.Logger}, which Java 8 can reach only by reflection. */
final class SystemLoggerSink implements LogBridge.Sink {
  private static final int[] SEVERITIES = {
    Severity.TRACE, Severity.DEBUG, Severity.INFO, Severity.WARN, Severity.ERROR
  };

  private final Object logger;

  /** From {@code TRACE} to {@code ERROR}. */
  private final Object[] levels;

  private final Method isLoggable;
  private final Method logThrown;
  private final Method logArguments;

  private SystemLoggerSink(Object logger) throws ReflectiveOperationException {
    this.logger = logger;
    Class<?> api = Class.forName("java.lang.System$Logger");
    Class<?> level = Class.forName("java.lang.System$Logger$Level");
    levels = Arrays.copyOfRange(level.getEnumConstants(), 1, 1 + SEVERITIES.length);
    isLoggable = api.getMethod("isLoggable", level);
    logThrown = api.getMethod("log", level, String.class, Throwable.class);
    logArguments = api.getMethod("log", level, String.class, Object[].class);
  }

  /** Where the JDK's own finder serves, its logger is used directly, which takes the source too. */
  static LogBridge.Sink open(String name) {
    try {
      Object logger = System.class.getMethod("getLogger", String.class).invoke(null, name);
      return logger.getClass().getName().startsWith("sun.util.logging.")
          ? new JavaLoggingSink(name)
          : new SystemLoggerSink(logger);
    } catch (NoSuchMethodException java8) {
      return new JavaLoggingSink(name);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public int threshold() {
    for (int i = 0; i < levels.length; i++) {
      if (Boolean.TRUE.equals(call(isLoggable, levels[i]))) {
        return SEVERITIES[i];
      }
    }
    return Severity.OFF;
  }

  @Override
  public void write(LogEvent event) {
    int at = 0;
    while (at + 1 < levels.length && SEVERITIES[at + 1] <= event.severity) {
      at++;
    }
    Object unused =
        event.thrown != null
            ? call(logThrown, levels[at], event.text, event.thrown)
            : call(logArguments, levels[at], event.text, event.arguments);
  }

  private @Nullable Object call(Method method, @Nullable Object... arguments) {
    try {
      return method.invoke(logger, arguments);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
