package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Cookies;
import dev.genet.internal.servlet.wire.Op;
import dev.genet.internal.servlet.wire.Pairs;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the container's response. The host repeats each call on the real one, so the
 * container's own rules decide what is committed, encoded and escaped. Only a call that can fail,
 * or has a result, waits.
 */
final class Response implements HttpServletResponse {
  private final Exchange exchange;
  private final ResponseStream stream;
  private @Nullable ResponseWriter writer;
  private @Nullable Op openedBy;
  private @Nullable Supplier<Map<String, String>> trailers;

  /** Whether nothing so far could make the container refuse to give a stream or writer. */
  private boolean isSureToOpen;

  Response(Exchange exchange, boolean isUnwrapped) {
    this.exchange = exchange;
    stream = new ResponseStream(exchange, this);
    isSureToOpen = isUnwrapped;
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    open(Op.OPEN_STREAM);
    return stream;
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    open(Op.OPEN_WRITER);
    if (writer == null) {
      writer = new ResponseWriter(exchange, this);
    }
    return writer;
  }

  @Override
  public void flushBuffer() throws IOException {
    exchange.tell(Op.FLUSH_BUFFER);
    exchange.push();
  }

  @Override
  public boolean isCommitted() {
    return exchange.ask(Op.IS_COMMITTED).flag(0);
  }

  @Override
  public int getBufferSize() {
    return exchange.ask(Op.BUFFER_SIZE).number(0);
  }

  @Override
  public void setBufferSize(int size) {
    exchange.ask(Op.SET_BUFFER_SIZE, size);
  }

  @Override
  public void resetBuffer() {
    exchange.ask(Op.RESET_BUFFER);
  }

  @Override
  public void reset() {
    exchange.ask(Op.RESET);
    trailers = null;
    stream.restart();
    forgetOpening();
  }

  @Override
  public int getStatus() {
    return exchange.ask(Op.STATUS).number(0);
  }

  @Override
  public void setStatus(int status) {
    exchange.tell(Op.SET_STATUS, status);
  }

  @Override
  public void sendError(int status) throws IOException {
    exchange.askOrFail(Op.SEND_ERROR, status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    exchange.askOrFail(Op.SEND_ERROR, status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    exchange.askOrFail(Op.SEND_REDIRECT, location);
    forgetOpening();
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    exchange.askOrFail(Op.SEND_REDIRECT, location, status, clearBuffer);
    forgetOpening();
  }

  @Override
  public @Nullable String encodeURL(String url) {
    return exchange.ask(Op.ENCODE_URL, url).optionalText(0);
  }

  @Override
  public @Nullable String encodeRedirectURL(String url) {
    return exchange.ask(Op.ENCODE_REDIRECT_URL, url).optionalText(0);
  }

  @Override
  public @Nullable String getContentType() {
    return exchange.ask(Op.RESPONSE_TYPE).optionalText(0);
  }

  @Override
  public void setContentType(@Nullable String type) {
    isSureToOpen &= type == null || Encodings.isCommonIn(type);
    exchange.tell(Op.SET_RESPONSE_TYPE, type);
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    return exchange.ask(Op.RESPONSE_ENCODING).optionalText(0);
  }

  @Override
  public void setCharacterEncoding(@Nullable String name) {
    isSureToOpen &= Encodings.common(name) != null;
    exchange.tell(Op.SET_RESPONSE_ENCODING, name);
  }

  @Override
  public void setContentLength(int length) {
    setContentLengthLong(length);
  }

  @Override
  public void setContentLengthLong(long length) {
    stream.expect(length);
    exchange.tell(Op.SET_RESPONSE_LENGTH, length);
  }

  @Override
  public Locale getLocale() {
    return Locale.forLanguageTag(exchange.ask(Op.RESPONSE_LOCALE).text(0));
  }

  @Override
  public void setLocale(@Nullable Locale locale) {
    exchange.tell(Op.SET_RESPONSE_LOCALE, locale == null ? null : locale.toLanguageTag());
  }

  @Override
  public void addCookie(Cookie cookie) {
    exchange.ask(Op.ADD_COOKIE, Cookies.toRow(cookie));
  }

  @Override
  public boolean containsHeader(String name) {
    return exchange.ask(Op.HAS_RESPONSE_HEADER, name).flag(0);
  }

  @Override
  public @Nullable String getHeader(String name) {
    return exchange.ask(Op.RESPONSE_HEADER, name).optionalText(0);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    return new ArrayList<>(Arrays.asList(exchange.ask(Op.RESPONSE_HEADERS, name).texts(0)));
  }

  @Override
  public Collection<String> getHeaderNames() {
    return new ArrayList<>(Arrays.asList(exchange.ask(Op.RESPONSE_HEADER_NAMES).texts(0)));
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    header(Op.SET_HEADER, name, value);
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    header(Op.ADD_HEADER, name, value);
  }

  @Override
  public void setIntHeader(String name, int value) {
    header(Op.SET_HEADER, name, value);
  }

  @Override
  public void addIntHeader(String name, int value) {
    header(Op.ADD_HEADER, name, value);
  }

  @Override
  public void setDateHeader(String name, long date) {
    header(Op.SET_HEADER, name, date);
  }

  @Override
  public void addDateHeader(String name, long date) {
    header(Op.ADD_HEADER, name, date);
  }

  @Override
  public @Nullable Supplier<Map<String, String>> getTrailerFields() {
    return trailers;
  }

  @Override
  public void setTrailerFields(Supplier<Map<String, String>> supplier) {
    exchange.ask(Op.PROMISE_TRAILERS);
    trailers = supplier;
  }

  // Only javax.servlet has the next three.

  public void setStatus(int status, String unusedReason) {
    setStatus(status);
  }

  public @Nullable String encodeUrl(String url) {
    return encodeURL(url);
  }

  public @Nullable String encodeRedirectUrl(String url) {
    return encodeRedirectURL(url);
  }

  /** Call when the body is complete. */
  void sendTrailers() {
    Supplier<Map<String, String>> supplier = trailers;
    trailers = null;
    Map<String, String> fields = supplier == null ? null : supplier.get();
    if (fields != null) {
      exchange.tell(Op.SET_TRAILERS, (Object) Pairs.flatten(fields));
    }
  }

  /** The value's class tells the host which of the container's methods to call. */
  private void header(Op op, String name, @Nullable Object value) {
    if (value instanceof String && "Content-Type".equalsIgnoreCase(name)) {
      isSureToOpen &= Encodings.isCommonIn((String) value);
    }
    exchange.tell(op, name, value);
  }

  private void open(Op op) throws IOException {
    if (openedBy == op) {
      return;
    }
    if (openedBy == null && isSureToOpen) {
      exchange.tell(op);
    } else {
      exchange.askOrFail(op);
    }
    openedBy = op;
  }

  private void forgetOpening() {
    openedBy = null;
    isSureToOpen = false;
  }
}
