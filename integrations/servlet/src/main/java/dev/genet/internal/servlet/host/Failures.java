package dev.genet.internal.servlet.host;

import dev.genet.EnclaveException;
import jakarta.servlet.ServletException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.nio.charset.MalformedInputException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * The container's exceptions are of its own classes, which the enclave does not have. Each enters
 * as the nearest class that the servlet API lets a servlet expect. If the servlet ends with that,
 * the container gets its own back, since it picks the status by the class.
 */
final class Failures {
  private @Nullable Throwable original;

  /**
   * Where its stand-in was made. A copy that comes back still says so, even without its message.
   */
  private @Nullable StackTraceElement origin;

  /** Returns what the enclave gets in its place. */
  Exception report(Throwable failure) {
    original = failure instanceof ExecutionException ? failure.getCause() : failure;
    Exception nearest = nearestTo(Objects.requireNonNull(original));
    origin = topOf(nearest);
    return nearest;
  }

  /** Returns what the container gets, for a servlet that ended with this. */
  Throwable restore(Exception thrown) {
    if (original == null) {
      return thrown;
    } else if (isStandIn(thrown)) {
      return original;
    }
    return thrown.getClass() == ServletException.class && isStandIn(thrown.getCause())
        ? new ServletException(thrown.getMessage(), original)
        : thrown;
  }

  private boolean isStandIn(@Nullable Throwable thrown) {
    StackTraceElement top = thrown == null ? null : topOf(thrown);
    return top != null
        && origin != null
        && top.getClassName().equals(origin.getClassName())
        && top.getLineNumber() == origin.getLineNumber();
  }

  private static @Nullable StackTraceElement topOf(Throwable thrown) {
    StackTraceElement[] trace = thrown.getStackTrace();
    return trace.length == 0 ? null : trace[0];
  }

  private static Exception nearestTo(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof UnsupportedEncodingException) {
      return new UnsupportedEncodingException(message);
    } else if (failure instanceof MalformedInputException) {
      return new MalformedInputException(((MalformedInputException) failure).getInputLength());
    } else if (failure instanceof EOFException) {
      return new EOFException(message);
    } else if (failure instanceof IOException) {
      return new IOException(message);
    } else if (failure instanceof ServletException) {
      return new ExecutionException(message, null);
    } else if (failure instanceof IllegalStateException) {
      return new IllegalStateException(message);
    } else if (failure instanceof NumberFormatException) {
      return new NumberFormatException(message);
    } else if (failure instanceof IllegalArgumentException) {
      return new IllegalArgumentException(message);
    } else if (failure instanceof UnsupportedOperationException) {
      return new UnsupportedOperationException(message);
    } else if (failure instanceof NullPointerException) {
      return new NullPointerException(message);
    } else if (failure instanceof EnclaveException) {
      return new EnclaveException(String.valueOf(message));
    } else if (failure instanceof Error) {
      return new EnclaveException("The host's end has failed. [GEN730]");
    }
    return new RuntimeException(message);
  }
}
