package dev.genet.internal.servlet.host;

import dev.genet.internal.servlet.wire.CookieFacts;
import dev.genet.internal.servlet.wire.HostResponse;
import dev.genet.internal.servlet.wire.Pairs;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Repeats the servlet's calls on the container's response, which checks and escapes them as it
 * would without an enclave.
 */
final class ResponseCalls implements HostResponse {
  private final HttpServletResponse response;

  ResponseCalls(HttpServletResponse response) {
    this.response = response;
  }

  @Override
  public int status() {
    return response.getStatus();
  }

  @Override
  public void setStatus(int status) {
    response.setStatus(status);
  }

  @Override
  public @Nullable String responseHeader(String name) {
    return response.getHeader(name);
  }

  @Override
  public String[] responseHeaders(String name) {
    return response.getHeaders(name).toArray(new String[0]);
  }

  @Override
  public String[] responseHeaderNames() {
    return response.getHeaderNames().toArray(new String[0]);
  }

  @Override
  public boolean hasResponseHeader(String name) {
    return response.containsHeader(name);
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    response.setHeader(name, value);
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    response.addHeader(name, value);
  }

  @Override
  public void setIntHeader(String name, int value) {
    response.setIntHeader(name, value);
  }

  @Override
  public void addIntHeader(String name, int value) {
    response.addIntHeader(name, value);
  }

  @Override
  public void setDateHeader(String name, long date) {
    response.setDateHeader(name, date);
  }

  @Override
  public void addDateHeader(String name, long date) {
    response.addDateHeader(name, date);
  }

  @Override
  public void addCookie(CookieFacts cookie) {
    response.addCookie(cookie.toCookie());
  }

  @Override
  public @Nullable String responseType() {
    return response.getContentType();
  }

  @Override
  public void setResponseType(@Nullable String type) {
    response.setContentType(type);
  }

  @Override
  public @Nullable String responseEncoding() {
    return response.getCharacterEncoding();
  }

  @Override
  public void setResponseEncoding(@Nullable String name) {
    response.setCharacterEncoding(name);
  }

  @Override
  public void setResponseLength(long length) {
    response.setContentLengthLong(length);
  }

  @Override
  public String responseLocale() {
    return response.getLocale().toLanguageTag();
  }

  @Override
  public void setResponseLocale(@Nullable String tag) {
    response.setLocale(tag == null ? null : Locale.forLanguageTag(tag));
  }

  @Override
  public int bufferSize() {
    return response.getBufferSize();
  }

  @Override
  public void setBufferSize(int size) {
    response.setBufferSize(size);
  }

  @Override
  public boolean isCommitted() {
    return response.isCommitted();
  }

  @Override
  public void reset() {
    response.reset();
  }

  @Override
  public void resetBuffer() {
    response.resetBuffer();
  }

  @Override
  public void sendError(int status) throws IOException {
    response.sendError(status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    response.sendError(status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    response.sendRedirect(location);
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    response.sendRedirect(location, status, clearBuffer);
  }

  @Override
  public @Nullable String encodeUrl(String url) {
    return response.encodeURL(url);
  }

  @Override
  public @Nullable String encodeRedirectUrl(String url) {
    return response.encodeRedirectURL(url);
  }

  @Override
  public void promiseTrailers() {
    Map<String, String> trailers = new LinkedHashMap<>();
    response.setTrailerFields(() -> trailers);
  }

  @Override
  public void setTrailers(String[] fields) {
    response.getTrailerFields().get().putAll(new Pairs(fields).toMap());
  }
}
