package dev.genet.internal.base;

import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Stands for {@code System.LoggerFinder}, and its nested types for the types that this uses. */
public abstract class JdkLoggerFinder {
  public abstract JdkLogger getLogger(String name, JdkModule caller);

  /** Stands for {@code System.Logger}. */
  public interface JdkLogger {
    String getName();

    boolean isLoggable(JdkLevel level);

    void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable thrown);

    void log(
        JdkLevel level,
        @Nullable ResourceBundle bundle,
        @Nullable String format,
        @Nullable Object @Nullable [] values);
  }

  /** Stands for {@code System.Logger.Level}. */
  public static final class JdkLevel {
    public native int getSeverity();
  }

  /** Stands for {@code Module}. */
  public static final class JdkModule {}
}
