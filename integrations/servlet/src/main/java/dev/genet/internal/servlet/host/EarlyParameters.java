package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Parameter;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses a query before the servlet asks for a parameter, where that changes no answer. */
final class EarlyParameters {
  /** A connector may decode the others by an encoding that the servlet has yet to set. */
  private static final Pattern ESCAPE_BEYOND_ASCII = Pattern.compile("%(?![0-7]\\p{XDigit})");

  private @Nullable RuntimeException failure;

  /** Null if the enclave must ask. */
  Parameter @Nullable [] of(HttpServletRequest request) {
    String query = request.getQueryString();
    if (query == null) {
      return new Parameter[0];
    }
    try {
      return ESCAPE_BEYOND_ASCII.matcher(query).find() ? null : RequestCalls.parametersOf(request);
    } catch (RuntimeException malformed) {
      failure = malformed;
      return null;
    }
  }

  /** Tomcat throws only for the first who asks, and that must be the servlet. */
  void throwAnyFailure() {
    RuntimeException first = failure;
    failure = null;
    if (first != null) {
      throw first;
    }
  }
}
