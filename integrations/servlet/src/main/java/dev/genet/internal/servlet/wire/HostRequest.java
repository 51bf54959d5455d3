package dev.genet.internal.servlet.wire;

import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The container's request, but for its {@link Head}, body, session and attributes. */
public interface HostRequest {
  String requestUrl();

  @Nullable String scheme();

  @Nullable String pathTranslated();

  MappingFacts mapping();

  @Nullable String requestEncoding();

  void setRequestEncoding(String name) throws UnsupportedEncodingException;

  @Nullable String serverName();

  int serverPort();

  @Nullable String remoteHost();

  int remotePort();

  @Nullable String localAddress();

  @Nullable String localName();

  int localPort();

  boolean isSecure();

  @Nullable String requestId();

  @Nullable String protocolRequestId();

  ConnectionFacts connection();

  /** As language tags. */
  String[] locales();

  CookieFacts @Nullable [] cookies();

  @Nullable String header(String name);

  String[] headers(String name);

  String[] headerNames();

  /** As {@link Pairs}. */
  String[] allHeaders();

  Address address();

  int intHeader(String name);

  long dateHeader(String name);

  /** As {@link Pairs}. */
  String[] trailers();

  boolean areTrailersReady();

  @Nullable String parameter(String name);

  String @Nullable [] parameterValues(String name);

  String[] parameterNames();

  Parameter[] parameterMap();

  @Nullable String authType();

  @Nullable String remoteUser();

  @Nullable String principal();

  boolean isInRole(String role);

  boolean authenticate() throws IOException, ExecutionException;

  void logIn(String name, String password) throws ExecutionException;

  void logOut() throws ExecutionException;

  @Nullable String requestedSessionId();

  boolean isSessionIdValid();

  boolean isSessionIdFromCookie();

  boolean isSessionIdFromUrl();

  String changeSessionId();

  /** The Allow header for an OPTIONS request. */
  String allowedMethods();
}
