package dev.genet.internal.servlet.wire;

import dev.genet.EnclaveException;
import jakarta.servlet.ServletException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.nio.charset.MalformedInputException;
import org.jspecify.annotations.Nullable;

/**
 * The container's exceptions are of its own classes, which the enclave does not have. Each arrives
 * as the nearest class that the servlet API lets a servlet expect.
 */
public final class Failures {
  private static final Class<?>[] NEAREST_FIRST = {
    UnsupportedEncodingException.class,
    MalformedInputException.class,
    EOFException.class,
    IOException.class,
    ServletException.class,
    IllegalStateException.class,
    NumberFormatException.class,
    IllegalArgumentException.class,
    UnsupportedOperationException.class,
    NullPointerException.class,
    EnclaveException.class
  };

  private Failures() {}

  public static Row toRow(Exception failure) {
    int kind = 0;
    while (kind < NEAREST_FIRST.length && !NEAREST_FIRST[kind].isInstance(failure)) {
      kind++;
    }
    int badBytes =
        failure instanceof MalformedInputException
            ? ((MalformedInputException) failure).getInputLength()
            : 0;
    return Row.of(kind, failure.getMessage(), badBytes);
  }

  public static Exception fromRow(Row row) {
    int kind = row.number(0);
    @Nullable Class<?> type = kind >= 0 && kind < NEAREST_FIRST.length ? NEAREST_FIRST[kind] : null;
    String message = row.optionalText(1);
    if (type == UnsupportedEncodingException.class) {
      return new UnsupportedEncodingException(message);
    } else if (type == MalformedInputException.class) {
      return new MalformedInputException(row.number(2));
    } else if (type == EOFException.class) {
      return new EOFException(message);
    } else if (type == IOException.class) {
      return new IOException(message);
    } else if (type == ServletException.class) {
      return new ServletException(message);
    } else if (type == IllegalStateException.class) {
      return new IllegalStateException(message);
    } else if (type == NumberFormatException.class) {
      return new NumberFormatException(message);
    } else if (type == IllegalArgumentException.class) {
      return new IllegalArgumentException(message);
    } else if (type == UnsupportedOperationException.class) {
      return new UnsupportedOperationException(message);
    } else if (type == NullPointerException.class) {
      return new NullPointerException(message);
    } else if (type == EnclaveException.class) {
      return new EnclaveException(String.valueOf(message));
    }
    return new RuntimeException(message);
  }
}
