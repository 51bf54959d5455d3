package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.Address;
import dev.genet.internal.servlet.wire.ConnectionFacts;
import dev.genet.internal.servlet.wire.CookieFacts;
import dev.genet.internal.servlet.wire.HostRequest;
import dev.genet.internal.servlet.wire.MappingFacts;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.servlet.wire.Parameter;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletConnection;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Answers from the container's request. */
final class RequestCalls implements HostRequest {
  private final Servlet proxy;
  private final HttpServletRequest request;
  private final HttpServletResponse response;
  private final EarlyParameters early;
  private final Needs needs;

  RequestCalls(
      Servlet proxy,
      HttpServletRequest request,
      HttpServletResponse response,
      EarlyParameters early,
      Needs needs) {
    this.needs = needs;
    this.proxy = proxy;
    this.request = request;
    this.response = response;
    this.early = early;
  }

  @Override
  public String requestUrl() {
    return request.getRequestURL().toString();
  }

  @Override
  public @Nullable String scheme() {
    return request.getScheme();
  }

  @Override
  public @Nullable String pathTranslated() {
    return request.getPathTranslated();
  }

  @Override
  public MappingFacts mapping() {
    HttpServletMapping mapping = request.getHttpServletMapping();
    return new MappingFacts(
        mapping.getMatchValue(),
        mapping.getPattern(),
        mapping.getServletName(),
        mapping.getMappingMatch() == null ? null : mapping.getMappingMatch().name());
  }

  @Override
  public @Nullable String requestEncoding() {
    return request.getCharacterEncoding();
  }

  @Override
  public void setRequestEncoding(String name) throws UnsupportedEncodingException {
    request.setCharacterEncoding(name);
  }

  @Override
  public @Nullable String serverName() {
    return request.getServerName();
  }

  @Override
  public int serverPort() {
    return request.getServerPort();
  }

  @Override
  public @Nullable String remoteHost() {
    return request.getRemoteHost();
  }

  @Override
  public int remotePort() {
    return request.getRemotePort();
  }

  @Override
  public @Nullable String localAddress() {
    return request.getLocalAddr();
  }

  @Override
  public @Nullable String localName() {
    return request.getLocalName();
  }

  @Override
  public int localPort() {
    return request.getLocalPort();
  }

  @Override
  public boolean isSecure() {
    return request.isSecure();
  }

  @Override
  public @Nullable String requestId() {
    return request.getRequestId();
  }

  @Override
  public @Nullable String protocolRequestId() {
    return request.getProtocolRequestId();
  }

  @Override
  public ConnectionFacts connection() {
    ServletConnection connection = request.getServletConnection();
    return new ConnectionFacts(
        connection.getConnectionId(),
        connection.getProtocol(),
        connection.getProtocolConnectionId(),
        connection.isSecure());
  }

  @Override
  public String[] locales() {
    return Collections.list(request.getLocales()).stream()
        .map(Locale::toLanguageTag)
        .toArray(String[]::new);
  }

  @Override
  public CookieFacts @Nullable [] cookies() {
    Cookie[] cookies = request.getCookies();
    return cookies == null
        ? null
        : Arrays.stream(cookies).map(CookieFacts::new).toArray(CookieFacts[]::new);
  }

  @Override
  public @Nullable String header(String name) {
    return request.getHeader(name);
  }

  @Override
  public String[] headers(String name) {
    return toArray(request.getHeaders(name));
  }

  @Override
  public String[] headerNames() {
    return toArray(request.getHeaderNames());
  }

  @Override
  public String[] allHeaders() {
    needs.headers = true;
    return Heads.headersOf(request);
  }

  @Override
  public Address address() {
    needs.address = true;
    return new Address(request);
  }

  @Override
  public int intHeader(String name) {
    return request.getIntHeader(name);
  }

  @Override
  public long dateHeader(String name) {
    return request.getDateHeader(name);
  }

  @Override
  public String[] trailers() {
    return Pairs.flatten(request.getTrailerFields());
  }

  @Override
  public boolean areTrailersReady() {
    return request.isTrailerFieldsReady();
  }

  @Override
  public @Nullable String parameter(String name) {
    return request.getParameter(name);
  }

  @Override
  public String @Nullable [] parameterValues(String name) {
    return request.getParameterValues(name);
  }

  @Override
  public String[] parameterNames() {
    return toArray(request.getParameterNames());
  }

  @Override
  public Parameter[] parameterMap() {
    needs.parameters = true;
    early.throwAnyFailure();
    return parametersOf(request);
  }

  @Override
  public @Nullable String authType() {
    return request.getAuthType();
  }

  @Override
  public @Nullable String remoteUser() {
    return request.getRemoteUser();
  }

  @Override
  public @Nullable String principal() {
    Principal user = request.getUserPrincipal();
    return user == null ? null : user.getName();
  }

  @Override
  public boolean isInRole(String role) {
    return request.isUserInRole(role);
  }

  @Override
  public boolean authenticate() throws IOException, ExecutionException {
    try {
      return request.authenticate(response);
    } catch (ServletException e) {
      throw new ExecutionException(e);
    }
  }

  @Override
  public void logIn(String name, String password) throws ExecutionException {
    try {
      request.login(name, password);
    } catch (ServletException e) {
      throw new ExecutionException(e);
    }
  }

  @Override
  public void logOut() throws ExecutionException {
    try {
      request.logout();
    } catch (ServletException e) {
      throw new ExecutionException(e);
    }
  }

  @Override
  public @Nullable String requestedSessionId() {
    return request.getRequestedSessionId();
  }

  @Override
  public boolean isSessionIdValid() {
    return request.isRequestedSessionIdValid();
  }

  @Override
  public boolean isSessionIdFromCookie() {
    return request.isRequestedSessionIdFromCookie();
  }

  @Override
  public boolean isSessionIdFromUrl() {
    return request.isRequestedSessionIdFromURL();
  }

  @Override
  public String changeSessionId() {
    return request.changeSessionId();
  }

  @Override
  public String allowedMethods() {
    try {
      return AllowedMethods.of(proxy, request, response);
    } catch (IOException | ServletException e) {
      throw new IllegalStateException(e);
    }
  }

  static Parameter[] parametersOf(HttpServletRequest request) {
    List<Parameter> all = new ArrayList<>();
    for (Map.Entry<String, String[]> parameter : request.getParameterMap().entrySet()) {
      all.add(new Parameter(parameter.getKey(), parameter.getValue()));
    }
    return all.toArray(new Parameter[0]);
  }

  static String[] toArray(Enumeration<String> texts) {
    return Collections.list(texts).toArray(new String[0]);
  }
}
