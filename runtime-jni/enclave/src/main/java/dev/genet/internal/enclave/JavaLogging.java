package dev.genet.internal.enclave;

import dev.genet.internal.base.RawAccess;
import dev.genet.internal.base.Watch;
import dev.genet.internal.wire.LogRequest;
import dev.genet.internal.wire.Severity;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.function.Consumer;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;

/**
 * The only handler of {@code java.util.logging}'s root. The JVM's options name it as the class that
 * configures logging. Handlers and levels that the program sets in the enclave stay there.
 */
public final class JavaLogging extends Handler implements Consumer<Object> {
  public static final String PROPERTY = "java.util.logging.config.class";

  /** Tells the root's level from one that the program has set. */
  private final Level ofHost = new Level("INFO", Severity.INFO) {};

  private final long configurationOffset = RawAccess.offsetOf(Logger.class, "config");
  private final long levelOffset;

  public JavaLogging() {
    // A program that has the configuration read again means its own.
    System.clearProperty(PROPERTY);
    Logger root = Logger.getLogger("");
    levelOffset = RawAccess.offsetOf(configurationOf(root).getClass(), "levelValue");
    root.setLevel(ofHost);
    root.addHandler(this);
    Watch.reportLoggers(this);
    InnerLogger.findBy(name -> isConfiguredInside(name) ? new Configured(name) : null);
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean isConfiguredInside(String name) {
    Logger logger = LogManager.getLogManager().getLogger(name);
    if (name.isEmpty()) {
      Handler[] handlers = logger.getHandlers();
      return logger.getLevel() != ofHost || handlers.length != 1 || handlers[0] != this;
    }
    return (logger != null
            && (logger.getLevel() != null
                || logger.getFilter() != null
                || logger.getHandlers().length > 0
                || !logger.getUseParentHandlers()))
        || isConfiguredInside(LogPolicy.parentOf(name));
  }

  /** Gives a logger the host's level just before it compares a record's with its own. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public void accept(Object asked) {
    Logger logger = (Logger) asked;
    Level level = null;
    for (Logger above = logger; above != null && level == null; above = above.getParent()) {
      level = above.getLevel();
    }
    if (level != null) {
      int least = level == ofHost ? logOf(logger.getName()).threshold() : level.intValue();
      Object configuration = configurationOf(logger);
      if (RawAccess.getInt(configuration, levelOffset) != least) {
        RawAccess.putInt(configuration, levelOffset, least);
      }
    }
  }

  @Override
  public void publish(LogRecord record) {
    if (!isLoggable(record)) {
      return;
    }
    String pattern = record.getMessage();
    String owner = record.getSourceClassName();
    String method = record.getSourceMethodName();
    logOf(record.getLoggerName())
        .write(
            new LogEntry(record.getLevel().intValue(), pattern, record.getThrown())
                .translatedBy(record.getResourceBundle())
                .toFormatWith(record.getParameters())
                .at(
                    owner == null
                        ? null
                        : new StackTraceElement(owner, method == null ? "" : method, null, -1)));
  }

  /** Programs borrow it for their own handlers. */
  @Override
  public Formatter getFormatter() {
    Formatter own = super.getFormatter();
    return own != null ? own : new SimpleFormatter();
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}

  private Object configurationOf(Logger logger) {
    return Objects.requireNonNull(RawAccess.getReference(logger, configurationOffset));
  }

  private static Log logOf(@Nullable String name) {
    return Log.named(LogRequest.JAVA_LOGGING, name == null ? "" : name);
  }

  private static final class Configured extends InnerLogger {
    private final Logger logger;

    Configured(String name) {
      logger = Logger.getLogger(name);
    }

    @Override
    boolean takes(int severity) {
      return logger.isLoggable(levelOf(severity));
    }

    @Override
    void write(
        int severity,
        @Nullable ResourceBundle bundle,
        @Nullable String pattern,
        @Nullable Object @Nullable [] values,
        @Nullable Throwable thrown) {
      LogRecord record = new LogRecord(levelOf(severity), pattern);
      StackTraceElement caller = LogPolicy.get().caller();
      record.setLoggerName(logger.getName());
      record.setSourceClassName(caller.getClassName());
      record.setSourceMethodName(caller.getMethodName());
      record.setResourceBundle(bundle);
      record.setParameters(values);
      record.setThrown(thrown);
      logger.log(record);
    }

    private static Level levelOf(int severity) {
      for (Level known :
          new Level[] {
            Level.ALL, Level.FINER, Level.FINE, Level.INFO, Level.WARNING, Level.SEVERE
          }) {
        if (severity <= known.intValue()) {
          return known;
        }
      }
      return Level.OFF;
    }
  }
}
