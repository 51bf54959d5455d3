package dev.genet.internal.servlet.wire;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** What a request asks for, and who does. */
public final class Address {
  public final @Nullable String uri;
  public final @Nullable String query;
  public final @Nullable String protocol;
  public final @Nullable String contextPath;
  public final @Nullable String servletPath;
  public final @Nullable String pathInfo;
  public final @Nullable String remote;

  public Address(HttpServletRequest request) {
    uri = request.getRequestURI();
    query = request.getQueryString();
    protocol = request.getProtocol();
    contextPath = request.getContextPath();
    servletPath = request.getServletPath();
    pathInfo = request.getPathInfo();
    remote = request.getRemoteAddr();
  }
}
