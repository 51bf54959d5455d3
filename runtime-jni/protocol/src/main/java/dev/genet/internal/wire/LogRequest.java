package dev.genet.internal.wire;

/**
 * The first byte of a request to the host's logging, with what follows it and its answer. An API
 * goes by its name, and a logger by the number that the host gave it.
 */
public final class LogRequest {
  /** An API and a logger's name. The answer is its number, and the least severity that it takes. */
  public static final int OPEN = 0;

  /** The answer is that severity for each logger, by number. */
  public static final int THRESHOLDS = 1;

  /** A logger, and a record for it. */
  public static final int WRITE = 2;

  /** An API. The answer is the calling thread's context: its keys and values, and its stack. */
  public static final int READ_CONTEXT = 3;

  /** An API, a key and a value. */
  public static final int PUT = 4;

  /** An API and a key. */
  public static final int REMOVE = 5;

  /** An API. */
  public static final int CLEAR = 6;

  /** An API, how much of the stack stays, and the text to push, if any. */
  public static final int RESTACK = 7;

  /** The APIs that the JDK has. */
  public static final String JAVA_LOGGING = "jul";

  public static final String SYSTEM_LOGGER = "system";

  /** How a record's value is written: this byte, and then its text. */
  public static final int TEXT = 0;

  public static final int INTEGER = 1;
  public static final int DOUBLE = 2;
  public static final int FLOAT = 3;
  public static final int DECIMAL = 4;
  public static final int BOOLEAN = 5;
  public static final int DATE = 6;

  private LogRequest() {}
}
