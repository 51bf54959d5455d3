package dev.genet.internal.logging.log4j;

import dev.genet.internal.wire.Severity;
import org.apache.logging.log4j.Level;

/** Converts between Log4j's numbers for levels, custom ones too, and {@link Severity}. */
public final class Levels {
  private static final int INFO = 400;
  private static final int DEBUG = 500;
  private static final int STRETCH = (Severity.INFO - Severity.DEBUG) / (DEBUG - INFO);

  private Levels() {}

  public static int severityOf(Level level) {
    int number = level.intLevel();
    if (number <= INFO) {
      return Severity.INFO + INFO - number;
    }
    return number <= DEBUG
        ? Severity.INFO - STRETCH * (number - INFO)
        : Severity.DEBUG + DEBUG - number;
  }

  /** The finest of this side's levels that has at least this severity. */
  public static Level atLeast(int severity) {
    Level finest = Level.OFF;
    for (Level level : Level.values()) {
      if (severityOf(level) >= severity && level.intLevel() > finest.intLevel()) {
        finest = level;
      }
    }
    return finest;
  }
}
