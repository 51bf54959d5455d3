package dev.genet.internal.shield;

import dev.genet.EnclaveException;

/** Which text may leave an enclave that withholds messages. Elsewhere all may. */
public final class Redaction {
  public static final String WITHHELD = "(withheld)";

  private static volatile boolean withholding;

  private Redaction() {}

  public static void startWithholding() {
    withholding = true;
  }

  public static boolean isWithholding() {
    return withholding;
  }

  /** Wrap each value of the application's in this that one of Genet's own messages shows. */
  public static String quote(String value) {
    return withholding ? WITHHELD : value;
  }

  public static String describe(Throwable thrown) {
    return withholding && !isGenetsOwn(thrown) ? thrown.getClass().getName() : thrown.toString();
  }

  /** Whether Genet wrote its message. The application can make the same classes. */
  public static boolean isGenetsOwn(Object thrown) {
    if (!(thrown instanceof EnclaveException)) {
      return false;
    }
    StackTraceElement[] trace = ((Throwable) thrown).getStackTrace();
    return isGenets(thrown.getClass().getName())
        && trace.length > 0
        && isGenets(trace[0].getClassName());
  }

  private static boolean isGenets(String className) {
    return className.startsWith("dev.genet.");
  }
}
