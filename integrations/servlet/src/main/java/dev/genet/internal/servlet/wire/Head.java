package dev.genet.internal.servlet.wire;

import jakarta.servlet.http.HttpServletRequest;
import org.jspecify.annotations.Nullable;

/** What the host sends with a request unasked, so that a small one takes a single round trip. */
public final class Head {
  public final String method;
  public final @Nullable String uri;
  public final @Nullable String query;
  public final @Nullable String protocol;
  public final @Nullable String contextPath;
  public final @Nullable String servletPath;
  public final @Nullable String pathInfo;
  public final String dispatcherType;
  public final @Nullable String type;
  public final long length;
  public final @Nullable String remoteAddress;

  /** As {@link Pairs}. Null if a filter wraps the request or response, and may answer anything. */
  public final String @Nullable [] headers;

  /** Null if parsing them early could change something. */
  public final Parameter @Nullable [] parameters;

  /** Null if the body is untouched. */
  public final @Nullable Chunk bodyStart;

  /** That of the body, if its start is here. */
  public final @Nullable String encoding;

  /** The numbers of attribute values that the enclave need no longer keep. */
  public final long[] released;

  /** The same for each dispatch of one request. */
  public final int identity;

  public Head(
      HttpServletRequest request,
      String @Nullable [] headers,
      Parameter @Nullable [] parameters,
      @Nullable Chunk bodyStart,
      long[] released,
      int identity) {
    method = request.getMethod();
    uri = request.getRequestURI();
    query = request.getQueryString();
    protocol = request.getProtocol();
    contextPath = request.getContextPath();
    servletPath = request.getServletPath();
    pathInfo = request.getPathInfo();
    dispatcherType = request.getDispatcherType().name();
    type = request.getContentType();
    length = request.getContentLengthLong();
    remoteAddress = request.getRemoteAddr();
    this.headers = headers;
    this.parameters = parameters;
    this.bodyStart = bodyStart;
    encoding = bodyStart == null ? null : request.getCharacterEncoding();
    this.released = released;
    this.identity = identity;
  }

  public boolean isUnwrapped() {
    return headers != null;
  }
}
