package dev.genet.internal.servlet.wire;

/** Which session a request has. */
public final class SessionFacts {
  public final String firstId;
  public final String id;

  /** Its {@link Scope} during this call. */
  public final int number;

  public SessionFacts(String firstId, String id, int number) {
    this.firstId = firstId;
    this.id = id;
    this.number = number;
  }
}
