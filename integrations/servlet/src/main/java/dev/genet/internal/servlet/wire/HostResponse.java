package dev.genet.internal.servlet.wire;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The container's response, but for its body. */
public interface HostResponse {
  int status();

  void setStatus(int status);

  @Nullable String responseHeader(String name);

  String[] responseHeaders(String name);

  String[] responseHeaderNames();

  boolean hasResponseHeader(String name);

  void setHeader(String name, @Nullable String value);

  void addHeader(String name, @Nullable String value);

  void setIntHeader(String name, int value);

  void addIntHeader(String name, int value);

  void setDateHeader(String name, long date);

  void addDateHeader(String name, long date);

  void addCookie(CookieFacts cookie);

  @Nullable String responseType();

  void setResponseType(@Nullable String type);

  @Nullable String responseEncoding();

  void setResponseEncoding(@Nullable String name);

  void setResponseLength(long length);

  String responseLocale();

  void setResponseLocale(@Nullable String tag);

  int bufferSize();

  void setBufferSize(int size);

  boolean isCommitted();

  void reset();

  void resetBuffer();

  void sendError(int status) throws IOException;

  void sendError(int status, @Nullable String message) throws IOException;

  void sendRedirect(String location) throws IOException;

  /** Only a servlet that was written for Servlet 6.1 calls this. */
  void sendRedirect(String location, int status, boolean clearBuffer) throws IOException;

  @Nullable String encodeUrl(String url);

  @Nullable String encodeRedirectUrl(String url);

  void promiseTrailers();

  /** Takes them as {@link Pairs}. */
  void setTrailers(String[] fields);
}
