package dev.genet.internal.wire;

import dev.genet.OutputBlockedException;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** A value or message may not cross. Each side turns this into the exception that callers see. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private boolean overLimit;
  private boolean secret;

  public Refusal(String reason) {
    super(reason);
  }

  public Refusal(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }

  /**
   * Running out of memory is no fault of the value, even where reflection has wrapped the error.
   */
  public static Throwable causeOf(Throwable thrown) {
    Throwable cause = thrown;
    while (cause instanceof InvocationTargetException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    OutOfMemoryError lack = lackOfMemoryIn(cause);
    if (lack != null) {
      throw lack;
    }
    return cause;
  }

  /** The JDK wraps one that it meets while it links a lambda. */
  public static @Nullable OutOfMemoryError lackOfMemoryIn(Throwable thrown) {
    Throwable cause = thrown instanceof InternalError ? thrown.getCause() : thrown;
    return cause instanceof OutOfMemoryError ? (OutOfMemoryError) cause : null;
  }

  /** For where any other exception says only that the application's code is of no use here. */
  public static void passOnIfFatal(Throwable thrown) {
    Throwable cause = causeOf(thrown);
    if (cause instanceof Error) {
      throw (Error) cause;
    } else if (cause instanceof Refusal) {
      throw (Refusal) cause;
    }
  }

  public static Refusal malformed(String what) {
    return new Refusal("the message is malformed: " + what + " [GEN603]");
  }

  /** {@code what} must itself hold nothing of the value. */
  public static Refusal ofSecret(String what, int label) {
    Refusal refusal =
        new Refusal(
            what
                + " is secret."
                + Secrecy.originOf(label)
                + " Encrypt it, or return it from a <Declassify> method [GEN610]");
    refusal.secret = true;
    return refusal;
  }

  /** For a way out that the application's own code takes. */
  public static void blockIfSecret(String what, int label) {
    if (label != 0) {
      throw new OutputBlockedException(ofSecret(what, label).getMessage() + ".");
    }
  }

  /** For where calls nest, so that a full stack is no fault of the value. */
  public void passOnIfOfStack() {
    if (getCause() instanceof StackOverflowError) {
      throw (StackOverflowError) getCause();
    }
  }

  public boolean isOfSecret() {
    return secret;
  }

  /** Whether the value's size alone is the obstacle. */
  public boolean isOverLimit() {
    return overLimit;
  }

  /** The same refusal, with words that say where. */
  public Refusal at(String place) {
    Refusal placed = new Refusal(getMessage() + place, getCause());
    placed.overLimit = overLimit;
    return placed;
  }

  static Refusal overByteLimit(int limit) {
    return overLimit(
        "it takes more than "
            + limit
            + " bytes. Raise <Limits bytes=\"...\"/> in genet.xml [GEN620]");
  }

  public static Refusal overObjectLimit(int limit) {
    return overLimit(
        "it has more than "
            + limit
            + " objects. Raise <Limits objects=\"...\"/> in genet.xml [GEN620]");
  }

  private static Refusal overLimit(String reason) {
    Refusal refusal = new Refusal(reason);
    refusal.overLimit = true;
    return refusal;
  }
}
