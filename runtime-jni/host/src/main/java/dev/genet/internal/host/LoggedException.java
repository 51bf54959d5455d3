package dev.genet.internal.host;

import dev.genet.internal.codec.Jdk;
import dev.genet.internal.wire.Cursor;
import dev.genet.internal.wire.Frames;
import java.lang.reflect.Constructor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Stands in a log for an exception of the enclave whose own class would not print the same without
 * its fields, which do not cross.
 */
@SuppressWarnings("OverrideThrowableToString") // It prints as the original did.
final class LoggedException extends Throwable {
  private static final long serialVersionUID = 1L;

  private LoggedException(String type, @Nullable String message) {
    super(message == null ? type : type + ": " + message);
  }

  /** Makes an instance of the original's class where it can, by none of its own constructors. */
  static @Nullable Throwable read(Cursor in, @Nullable ClassLoader loader) {
    String type = in.getOptionalText();
    if (type == null) {
      return null;
    }
    String message = in.getOptionalText();
    StackTraceElement[] frames = Frames.get(in);
    Throwable cause = read(in, loader);
    Throwable made = ofOwnClass(type, message, cause, loader);
    if (made == null) {
      made = new LoggedException(type, message).initCause(cause);
    }
    made.setStackTrace(frames);
    for (int left = in.getLength(); left > 0; left--) {
      Throwable suppressed = read(in, loader);
      if (suppressed != null) {
        made.addSuppressed(suppressed);
      }
    }
    return made;
  }

  @Override
  public String toString() {
    return String.valueOf(getMessage());
  }

  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Throwable ofOwnClass(
      String type,
      @Nullable String message,
      @Nullable Throwable cause,
      @Nullable ClassLoader loader) {
    try {
      Constructor<?> constructor =
          Jdk.constructing(
              Class.forName(type, false, loader).asSubclass(Throwable.class),
              Throwable.class.getConstructor(String.class, Throwable.class));
      Throwable made = (Throwable) constructor.newInstance(message, cause);
      String unused = made.toString();
      return Objects.equals(made.getMessage(), message) && made.getCause() == cause ? made : null;
    } catch (ReflectiveOperationException | RuntimeException | LinkageError needsItsFields) {
      return null;
    }
  }
}
