package dev.genet.internal.model.config;

import dev.genet.internal.wire.Severity;
import java.util.Locale;

/** The level of a {@code Log} rule. */
public enum LogLevel {
  TRACE(Severity.TRACE),
  DEBUG(Severity.DEBUG),
  INFO(Severity.INFO),
  WARN(Severity.WARN),
  ERROR(Severity.ERROR),
  OFF(Severity.OFF);

  private final int severity;

  LogLevel(int severity) {
    this.severity = severity;
  }

  /** The least that may leave. The JDK's finest level lies below its trace. */
  public int floor() {
    return this == TRACE ? Severity.ALL : severity;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
