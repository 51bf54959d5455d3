package dev.genet.internal.servlet.wire;

/** Whose attributes a call is about. A number from zero up names a session of the call. */
public final class Scope {
  public static final int REQUEST = -1;
  public static final int CONTEXT = -2;

  private Scope() {}
}
