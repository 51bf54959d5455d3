package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Cookies;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.Row;
import jakarta.servlet.ServletConnection;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations on a request, but for its body, session and attributes. */
final class RequestOps {
  private RequestOps() {}

  static @Nullable Object perform(
      Op op, Row arguments, HttpServletRequest request, HttpServletResponse response)
      throws IOException, ServletException {
    switch (op) {
      case METHOD:
        return request.getMethod();
      case REQUEST_URI:
        return request.getRequestURI();
      case REQUEST_URL:
        return request.getRequestURL().toString();
      case QUERY_STRING:
        return request.getQueryString();
      case PROTOCOL:
        return request.getProtocol();
      case SCHEME:
        return request.getScheme();
      case CONTEXT_PATH:
        return request.getContextPath();
      case SERVLET_PATH:
        return request.getServletPath();
      case PATH_INFO:
        return request.getPathInfo();
      case PATH_TRANSLATED:
        return request.getPathTranslated();
      case MAPPING:
        return describe(request.getHttpServletMapping());
      case DISPATCHER_TYPE:
        return request.getDispatcherType().name();
      case REQUEST_TYPE:
        return request.getContentType();
      case REQUEST_LENGTH:
        return request.getContentLengthLong();
      case REQUEST_ENCODING:
        return request.getCharacterEncoding();
      case SET_REQUEST_ENCODING:
        request.setCharacterEncoding(arguments.optionalText(0));
        return null;
      case SERVER_NAME:
        return request.getServerName();
      case SERVER_PORT:
        return request.getServerPort();
      case REMOTE_ADDRESS:
        return request.getRemoteAddr();
      case REMOTE_HOST:
        return request.getRemoteHost();
      case REMOTE_PORT:
        return request.getRemotePort();
      case LOCAL_ADDRESS:
        return request.getLocalAddr();
      case LOCAL_NAME:
        return request.getLocalName();
      case LOCAL_PORT:
        return request.getLocalPort();
      case IS_SECURE:
        return request.isSecure();
      case REQUEST_ID:
        return request.getRequestId();
      case PROTOCOL_REQUEST_ID:
        return request.getProtocolRequestId();
      case CONNECTION:
        return connectionOf(request);
      case LOCALES:
        return Collections.list(request.getLocales()).stream()
            .map(Locale::toLanguageTag)
            .toArray(String[]::new);
      case COOKIES:
        return cookiesOf(request);
      case HEADER:
        return request.getHeader(arguments.optionalText(0));
      case HEADERS:
        return toArray(request.getHeaders(arguments.optionalText(0)));
      case HEADER_NAMES:
        return toArray(request.getHeaderNames());
      case INT_HEADER:
        return request.getIntHeader(arguments.optionalText(0));
      case DATE_HEADER:
        return request.getDateHeader(arguments.optionalText(0));
      case TRAILERS:
        return Pairs.flatten(request.getTrailerFields());
      case ARE_TRAILERS_READY:
        return request.isTrailerFieldsReady();
      case PARAMETER:
        return request.getParameter(arguments.optionalText(0));
      case PARAMETER_VALUES:
        return request.getParameterValues(arguments.optionalText(0));
      case PARAMETER_NAMES:
        return toArray(request.getParameterNames());
      case PARAMETER_MAP:
        return parametersOf(request);
      case AUTH_TYPE:
        return request.getAuthType();
      case REMOTE_USER:
        return request.getRemoteUser();
      case PRINCIPAL:
        Principal user = request.getUserPrincipal();
        return user == null ? null : user.getName();
      case IS_IN_ROLE:
        return request.isUserInRole(arguments.optionalText(0));
      case AUTHENTICATE:
        return request.authenticate(response);
      case LOG_IN:
        request.login(arguments.optionalText(0), arguments.optionalText(1));
        return null;
      case LOG_OUT:
        request.logout();
        return null;
      case REQUESTED_SESSION_ID:
        return request.getRequestedSessionId();
      case IS_SESSION_ID_VALID:
        return request.isRequestedSessionIdValid();
      case IS_SESSION_ID_FROM_COOKIE:
        return request.isRequestedSessionIdFromCookie();
      case IS_SESSION_ID_FROM_URL:
        return request.isRequestedSessionIdFromURL();
      case CHANGE_SESSION_ID:
        return request.changeSessionId();
      default:
        throw new IllegalArgumentException(op.name());
    }
  }

  static Row parametersOf(HttpServletRequest request) {
    List<Object> cells = new ArrayList<>();
    for (Map.Entry<String, String[]> parameter : request.getParameterMap().entrySet()) {
      cells.add(parameter.getKey());
      cells.add(parameter.getValue());
    }
    return Row.of(cells.toArray());
  }

  static String[] toArray(Enumeration<String> texts) {
    return Collections.list(texts).toArray(new String[0]);
  }

  private static @Nullable Row cookiesOf(HttpServletRequest request) {
    Cookie[] cookies = request.getCookies();
    return cookies == null ? null : Row.of(Arrays.stream(cookies).map(Cookies::toRow).toArray());
  }

  private static Row describe(HttpServletMapping mapping) {
    return Row.of(
        mapping.getMatchValue(),
        mapping.getPattern(),
        mapping.getServletName(),
        mapping.getMappingMatch() == null ? null : mapping.getMappingMatch().name());
  }

  private static Row connectionOf(HttpServletRequest request) {
    ServletConnection connection = request.getServletConnection();
    return Row.of(
        connection.getConnectionId(),
        connection.getProtocol(),
        connection.getProtocolConnectionId(),
        connection.isSecure());
  }
}
