package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Cookies;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The operations on a response, but for its body. Each is the call that the servlet made, so a
 * header is checked and escaped as it would be without an enclave.
 */
final class ResponseOps {
  private ResponseOps() {}

  static @Nullable Object perform(Op op, Row arguments, HttpServletResponse response)
      throws IOException {
    switch (op) {
      case STATUS:
        return response.getStatus();
      case SET_STATUS:
        response.setStatus(arguments.number(0));
        return null;
      case RESPONSE_HEADER:
        return response.getHeader(arguments.optionalText(0));
      case RESPONSE_HEADERS:
        return response.getHeaders(arguments.optionalText(0)).toArray(new String[0]);
      case RESPONSE_HEADER_NAMES:
        return response.getHeaderNames().toArray(new String[0]);
      case HAS_RESPONSE_HEADER:
        return response.containsHeader(arguments.optionalText(0));
      case SET_HEADER:
        setHeader(response, arguments.optionalText(0), arguments.get(1));
        return null;
      case ADD_HEADER:
        addHeader(response, arguments.optionalText(0), arguments.get(1));
        return null;
      case ADD_COOKIE:
        response.addCookie(Cookies.fromRow(arguments.row(0)));
        return null;
      case RESPONSE_TYPE:
        return response.getContentType();
      case SET_RESPONSE_TYPE:
        response.setContentType(arguments.optionalText(0));
        return null;
      case RESPONSE_ENCODING:
        return response.getCharacterEncoding();
      case SET_RESPONSE_ENCODING:
        response.setCharacterEncoding(arguments.optionalText(0));
        return null;
      case SET_RESPONSE_LENGTH:
        response.setContentLengthLong(arguments.longNumber(0));
        return null;
      case RESPONSE_LOCALE:
        return response.getLocale().toLanguageTag();
      case SET_RESPONSE_LOCALE:
        response.setLocale(arguments.isNull(0) ? null : Locale.forLanguageTag(arguments.text(0)));
        return null;
      case BUFFER_SIZE:
        return response.getBufferSize();
      case SET_BUFFER_SIZE:
        response.setBufferSize(arguments.number(0));
        return null;
      case IS_COMMITTED:
        return response.isCommitted();
      case RESET:
        response.reset();
        return null;
      case RESET_BUFFER:
        response.resetBuffer();
        return null;
      case SEND_ERROR:
        sendError(response, arguments);
        return null;
      case SEND_REDIRECT:
        sendRedirect(response, arguments);
        return null;
      case ENCODE_URL:
        return response.encodeURL(arguments.optionalText(0));
      case ENCODE_REDIRECT_URL:
        return response.encodeRedirectURL(arguments.optionalText(0));
      case PROMISE_TRAILERS:
        Map<String, String> trailers = new LinkedHashMap<>();
        response.setTrailerFields(() -> trailers);
        return null;
      case SET_TRAILERS:
        response.getTrailerFields().get().putAll(new Pairs(arguments.texts(0)).toMap());
        return null;
      default:
        throw new IllegalArgumentException(op.name());
    }
  }

  private static void setHeader(
      HttpServletResponse response, @Nullable String name, @Nullable Object value) {
    if (value instanceof Integer) {
      response.setIntHeader(name, (Integer) value);
    } else if (value instanceof Long) {
      response.setDateHeader(name, (Long) value);
    } else {
      response.setHeader(name, (String) value);
    }
  }

  private static void addHeader(
      HttpServletResponse response, @Nullable String name, @Nullable Object value) {
    if (value instanceof Integer) {
      response.addIntHeader(name, (Integer) value);
    } else if (value instanceof Long) {
      response.addDateHeader(name, (Long) value);
    } else {
      response.addHeader(name, (String) value);
    }
  }

  private static void sendError(HttpServletResponse response, Row arguments) throws IOException {
    if (arguments.size() == 1) {
      response.sendError(arguments.number(0));
    } else {
      response.sendError(arguments.number(0), arguments.optionalText(1));
    }
  }

  private static void sendRedirect(HttpServletResponse response, Row arguments) throws IOException {
    if (arguments.size() == 1) {
      response.sendRedirect(arguments.optionalText(0));
    } else {
      // Only a servlet that was written for Servlet 6.1 asks for this.
      response.sendRedirect(arguments.optionalText(0), arguments.number(1), arguments.flag(2));
    }
  }
}
