package dev.genet.internal.wire;

/** The scale on which the levels of all logging APIs meet. It is that of the JDK's logging. */
public final class Severity {
  public static final int ALL = Integer.MIN_VALUE;
  public static final int TRACE = 400;
  public static final int DEBUG = 500;
  public static final int INFO = 800;
  public static final int WARN = 900;
  public static final int ERROR = 1000;
  public static final int FATAL = 1100;
  public static final int OFF = Integer.MAX_VALUE;

  private Severity() {}
}
