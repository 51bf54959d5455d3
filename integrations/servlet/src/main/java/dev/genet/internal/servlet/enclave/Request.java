package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Cookies;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.Row;
import dev.genet.internal.servlet.wire.Scope;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.RequestDispatcher;
import jakarta.servlet.ServletConnection;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import jakarta.servlet.http.HttpUpgradeHandler;
import jakarta.servlet.http.Part;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Stands in for the container's request. What the head does not say, it asks the host. */
final class Request implements HttpServletRequest {
  private final Exchange exchange;
  private final Head head;
  private final Context context;
  private final @Nullable Pairs headers;
  private final Parameters parameters;
  private final RequestBody body;
  private final Attributes attributes;
  private Cookie @Nullable [] cookies;
  private @Nullable List<Part> parts;

  Request(Exchange exchange, Head head, Context context) {
    this.exchange = exchange;
    this.head = head;
    this.context = context;
    headers = head.headers == null ? null : new Pairs(head.headers);
    parameters = new Parameters(exchange, head);
    body = new RequestBody(exchange, head.bodyStart);
    attributes = new Attributes(exchange, Scope.REQUEST, Holder.ofRequest(head.identity));
  }

  @Override
  public String getMethod() {
    return fact(Op.METHOD).text(0);
  }

  @Override
  public @Nullable String getRequestURI() {
    return text(Op.REQUEST_URI);
  }

  @Override
  public StringBuffer getRequestURL() {
    return new StringBuffer(fact(Op.REQUEST_URL).text(0));
  }

  @Override
  public @Nullable String getQueryString() {
    return text(Op.QUERY_STRING);
  }

  @Override
  public @Nullable String getProtocol() {
    return text(Op.PROTOCOL);
  }

  @Override
  public @Nullable String getScheme() {
    return text(Op.SCHEME);
  }

  @Override
  public @Nullable String getContextPath() {
    return text(Op.CONTEXT_PATH);
  }

  @Override
  public @Nullable String getServletPath() {
    return text(Op.SERVLET_PATH);
  }

  @Override
  public @Nullable String getPathInfo() {
    return text(Op.PATH_INFO);
  }

  @Override
  public @Nullable String getPathTranslated() {
    return text(Op.PATH_TRANSLATED);
  }

  @Override
  public HttpServletMapping getHttpServletMapping() {
    return new Mapping(fact(Op.MAPPING).row(0));
  }

  @Override
  public DispatcherType getDispatcherType() {
    return DispatcherType.valueOf(fact(Op.DISPATCHER_TYPE).text(0));
  }

  @Override
  public ServletContext getServletContext() {
    return context;
  }

  @Override
  public @Nullable String getServerName() {
    return text(Op.SERVER_NAME);
  }

  @Override
  public int getServerPort() {
    return fact(Op.SERVER_PORT).number(0);
  }

  @Override
  public @Nullable String getRemoteAddr() {
    return text(Op.REMOTE_ADDRESS);
  }

  @Override
  public @Nullable String getRemoteHost() {
    return text(Op.REMOTE_HOST);
  }

  @Override
  public int getRemotePort() {
    return fact(Op.REMOTE_PORT).number(0);
  }

  @Override
  public @Nullable String getLocalAddr() {
    return text(Op.LOCAL_ADDRESS);
  }

  @Override
  public @Nullable String getLocalName() {
    return text(Op.LOCAL_NAME);
  }

  @Override
  public int getLocalPort() {
    return fact(Op.LOCAL_PORT).number(0);
  }

  @Override
  public boolean isSecure() {
    return fact(Op.IS_SECURE).flag(0);
  }

  @Override
  public @Nullable String getRequestId() {
    return text(Op.REQUEST_ID);
  }

  @Override
  public @Nullable String getProtocolRequestId() {
    return text(Op.PROTOCOL_REQUEST_ID);
  }

  @Override
  public ServletConnection getServletConnection() {
    return Connection.of(fact(Op.CONNECTION).row(0));
  }

  @Override
  public @Nullable String getHeader(String name) {
    return headers != null
        ? headers.firstIgnoringCase(name)
        : exchange.ask(Op.HEADER, name).optionalText(0);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    return Collections.enumeration(
        headers != null
            ? headers.allIgnoringCase(name)
            : Arrays.asList(exchange.ask(Op.HEADERS, name).texts(0)));
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    return Collections.enumeration(
        headers != null
            ? headers.toMap().keySet()
            : Arrays.asList(exchange.ask(Op.HEADER_NAMES).texts(0)));
  }

  @Override
  public int getIntHeader(String name) {
    if (headers == null) {
      return exchange.ask(Op.INT_HEADER, name).number(0);
    }
    String value = getHeader(name);
    return value == null ? -1 : Integer.parseInt(value);
  }

  @Override
  public long getDateHeader(String name) {
    return headers != null && getHeader(name) == null
        ? -1
        : exchange.ask(Op.DATE_HEADER, name).longNumber(0);
  }

  @Override
  public Map<String, String> getTrailerFields() {
    return new Pairs(fact(Op.TRAILERS).texts(0)).toMap();
  }

  @Override
  public boolean isTrailerFieldsReady() {
    return fact(Op.ARE_TRAILERS_READY).flag(0);
  }

  @Override
  public Locale getLocale() {
    return getLocales().nextElement();
  }

  @Override
  public Enumeration<Locale> getLocales() {
    List<Locale> locales = new ArrayList<>();
    for (String tag : fact(Op.LOCALES).texts(0)) {
      locales.add(Locale.forLanguageTag(tag));
    }
    return Collections.enumeration(locales);
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    if (cookies == null) {
      Row answer = fact(Op.COOKIES);
      if (answer.isNull(0)) {
        return null;
      }
      Row rows = answer.row(0);
      Cookie[] all = new Cookie[rows.size()];
      for (int i = 0; i < all.length; i++) {
        all[i] = Cookies.fromRow(rows.row(i));
      }
      cookies = all;
    }
    return cookies;
  }

  @Override
  public @Nullable String getParameter(String name) {
    return parameters.first(name);
  }

  @Override
  public String @Nullable [] getParameterValues(String name) {
    return parameters.values(name);
  }

  @Override
  public Enumeration<String> getParameterNames() {
    return Collections.enumeration(parameters.names());
  }

  @Override
  public Map<String, String[]> getParameterMap() {
    return parameters.map();
  }

  @Override
  public @Nullable String getContentType() {
    return text(Op.REQUEST_TYPE);
  }

  @Override
  public int getContentLength() {
    long length = getContentLengthLong();
    return length < Integer.MAX_VALUE ? (int) length : -1;
  }

  @Override
  public long getContentLengthLong() {
    return fact(Op.REQUEST_LENGTH).longNumber(0);
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    return text(Op.REQUEST_ENCODING);
  }

  @Override
  public void setCharacterEncoding(String name) throws UnsupportedEncodingException {
    body.setEncoding(name);
  }

  @Override
  public ServletInputStream getInputStream() throws IOException {
    return body.stream();
  }

  @Override
  public BufferedReader getReader() throws IOException {
    return body.reader();
  }

  @Override
  public Collection<Part> getParts() throws IOException, ServletException {
    if (parts == null) {
      Row descriptions = exchange.attempt(Op.PARTS).row(0);
      List<Part> all = new ArrayList<>();
      for (int i = 0; i < descriptions.size(); i++) {
        all.add(new UploadedPart(exchange, i, descriptions.row(i)));
      }
      parts = all;
    }
    return parts;
  }

  @Override
  public @Nullable Part getPart(String name) throws IOException, ServletException {
    for (Part part : getParts()) {
      if (name.equals(part.getName())) {
        return part;
      }
    }
    return null;
  }

  @Override
  public @Nullable Object getAttribute(String name) {
    return attributes.get(name);
  }

  @Override
  public Enumeration<String> getAttributeNames() {
    return attributes.enumerate();
  }

  @Override
  public void setAttribute(String name, @Nullable Object value) {
    attributes.set(name, value);
  }

  @Override
  public void removeAttribute(String name) {
    attributes.remove(name);
  }

  @Override
  public @Nullable HttpSession getSession() {
    return getSession(true);
  }

  @Override
  public @Nullable HttpSession getSession(boolean create) {
    return context.sessions.of(exchange, create);
  }

  @Override
  public String changeSessionId() {
    Session session = context.sessions.of(exchange, false);
    String id = exchange.ask(Op.CHANGE_SESSION_ID).text(0);
    if (session != null) {
      context.sessions.rename(session, id);
    }
    return id;
  }

  @Override
  public @Nullable String getRequestedSessionId() {
    return text(Op.REQUESTED_SESSION_ID);
  }

  @Override
  public boolean isRequestedSessionIdValid() {
    return fact(Op.IS_SESSION_ID_VALID).flag(0);
  }

  @Override
  public boolean isRequestedSessionIdFromCookie() {
    return fact(Op.IS_SESSION_ID_FROM_COOKIE).flag(0);
  }

  @Override
  public boolean isRequestedSessionIdFromURL() {
    return fact(Op.IS_SESSION_ID_FROM_URL).flag(0);
  }

  @Override
  public @Nullable String getAuthType() {
    String type = text(Op.AUTH_TYPE);
    for (String constant : new String[] {BASIC_AUTH, FORM_AUTH, CLIENT_CERT_AUTH, DIGEST_AUTH}) {
      if (constant.equals(type)) {
        // The API promises these very instances.
        return constant;
      }
    }
    return type;
  }

  @Override
  public @Nullable String getRemoteUser() {
    return text(Op.REMOTE_USER);
  }

  @Override
  public @Nullable Principal getUserPrincipal() {
    String name = text(Op.PRINCIPAL);
    return name == null ? null : new User(name);
  }

  @Override
  public boolean isUserInRole(String role) {
    return exchange.ask(Op.IS_IN_ROLE, role).flag(0);
  }

  @Override
  public boolean authenticate(HttpServletResponse response) throws IOException, ServletException {
    return exchange.attempt(Op.AUTHENTICATE).flag(0);
  }

  @Override
  public void login(String name, String password) throws ServletException {
    changeUser(Op.LOG_IN, name, password);
  }

  @Override
  public void logout() throws ServletException {
    changeUser(Op.LOG_OUT);
  }

  @Override
  public boolean isAsyncSupported() {
    return false;
  }

  @Override
  public boolean isAsyncStarted() {
    return false;
  }

  @Override
  public AsyncContext startAsync() {
    throw Unsupported.call("ServletRequest.startAsync");
  }

  @Override
  public AsyncContext startAsync(ServletRequest request, ServletResponse response) {
    throw Unsupported.call("ServletRequest.startAsync");
  }

  @Override
  public AsyncContext getAsyncContext() {
    throw Unsupported.call("ServletRequest.getAsyncContext");
  }

  @Override
  public RequestDispatcher getRequestDispatcher(String path) {
    throw Unsupported.call("ServletRequest.getRequestDispatcher");
  }

  @Override
  public <T extends HttpUpgradeHandler> T upgrade(Class<T> handler) {
    throw Unsupported.call("HttpServletRequest.upgrade");
  }

  // Only javax.servlet has the next two.

  public boolean isRequestedSessionIdFromUrl() {
    return isRequestedSessionIdFromURL();
  }

  public @Nullable String getRealPath(String path) {
    return context.getRealPath(path);
  }

  private void changeUser(Op op, Object... arguments) throws ServletException {
    try {
      exchange.attempt(op, arguments);
    } catch (IOException e) {
      throw new ServletException(e);
    }
  }

  private @Nullable String text(Op question) {
    return fact(question).optionalText(0);
  }

  private Row fact(Op question) {
    int index = Head.FACTS.indexOf(question);
    return index < 0 ? exchange.ask(question) : Row.of(head.facts.get(index));
  }
}
