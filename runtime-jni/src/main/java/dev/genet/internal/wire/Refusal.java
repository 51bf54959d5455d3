package dev.genet.internal.wire;

import org.jspecify.annotations.Nullable;

/** A value or message may not cross. Each side turns this into the exception that callers see. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason);
  }

  public Refusal(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }

  public static Refusal malformed(String what) {
    return new Refusal("the message is malformed: " + what);
  }

  static Refusal overByteLimit(int limit) {
    return new Refusal(
        "it takes more than " + limit + " bytes. Raise <Limits bytes=\"...\"/> in genet.xml");
  }

  public static Refusal overObjectLimit(int limit) {
    return new Refusal(
        "it has more than " + limit + " objects. Raise <Limits objects=\"...\"/> in genet.xml");
  }
}
