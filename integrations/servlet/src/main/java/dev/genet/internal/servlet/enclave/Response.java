package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.CookieFacts;
import dev.genet.internal.servlet.wire.Output;
import dev.genet.internal.servlet.wire.Pairs;
import dev.genet.internal.wire.Secrecy;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the container's response. The host repeats each call on the real one, so the
 * container's own rules decide what is committed, encoded and escaped. The most usual calls that
 * cannot fail go along with the body.
 */
final class Response implements HttpServletResponse {
  private final Exchange exchange;
  private final ResponseStream stream;
  private @Nullable ResponseWriter writer;
  private @Nullable Body opened;
  private @Nullable Supplier<Map<String, String>> trailers;

  /** Whether nothing so far could make the container refuse to give a stream or writer. */
  private boolean isSureToOpen;

  private enum Body {
    BYTES,
    TEXT
  }

  Response(Exchange exchange, boolean isUnwrapped) {
    this.exchange = exchange;
    stream = new ResponseStream(exchange, this);
    isSureToOpen = isUnwrapped;
  }

  @Override
  public ServletOutputStream getOutputStream() throws IOException {
    open(Body.BYTES);
    return stream;
  }

  @Override
  public PrintWriter getWriter() throws IOException {
    open(Body.TEXT);
    if (writer == null) {
      writer = new ResponseWriter(exchange, this);
    }
    return writer;
  }

  @Override
  public void flushBuffer() throws IOException {
    exchange.host().flushBuffer();
  }

  @Override
  public boolean isCommitted() {
    return exchange.host().isCommitted();
  }

  @Override
  public int getBufferSize() {
    return exchange.host().bufferSize();
  }

  @Override
  public void setBufferSize(int size) {
    exchange.host().setBufferSize(size);
  }

  @Override
  public void resetBuffer() {
    exchange.host().resetBuffer();
  }

  @Override
  public void reset() {
    exchange.host().reset();
    trailers = null;
    stream.restart();
    forgetOpening();
  }

  @Override
  public int getStatus() {
    return exchange.host().status();
  }

  @Override
  public void setStatus(int status) {
    if (status != 0 && canWait()) {
      synchronized (exchange) {
        exchange.unsentFor(Unsent.Kind.SETTING).status = status;
      }
    } else {
      exchange.host().setStatus(status);
    }
  }

  @Override
  public void sendError(int status) throws IOException {
    exchange.host().sendError(status);
  }

  @Override
  public void sendError(int status, @Nullable String message) throws IOException {
    exchange.host().sendError(status, message);
  }

  @Override
  public void sendRedirect(String location) throws IOException {
    exchange.host().sendRedirect(location);
    forgetOpening();
  }

  @Override
  public void sendRedirect(String location, int status, boolean clearBuffer) throws IOException {
    exchange.host().sendRedirect(location, status, clearBuffer);
    forgetOpening();
  }

  @Override
  public @Nullable String encodeURL(String url) {
    return exchange.host().encodeUrl(url);
  }

  @Override
  public @Nullable String encodeRedirectURL(String url) {
    return exchange.host().encodeRedirectUrl(url);
  }

  @Override
  public @Nullable String getContentType() {
    return exchange.host().responseType();
  }

  @Override
  public void setContentType(@Nullable String type) {
    isSureToOpen &= type == null || Encodings.isCommonIn(type);
    if (type != null && canWait()) {
      synchronized (exchange) {
        exchange.unsentFor(Unsent.Kind.TYPE).type = type;
      }
    } else {
      exchange.host().setResponseType(type);
    }
  }

  @Override
  public @Nullable String getCharacterEncoding() {
    return exchange.host().responseEncoding();
  }

  @Override
  public void setCharacterEncoding(@Nullable String name) {
    isSureToOpen &= Encodings.common(name) != null;
    if (canWait()) {
      synchronized (exchange) {
        exchange.unsentFor(Unsent.Kind.SETTING).encoding = name;
      }
    } else {
      exchange.host().setResponseEncoding(name);
    }
  }

  @Override
  public void setContentLength(int length) {
    setContentLengthLong(length);
  }

  @Override
  public void setContentLengthLong(long length) {
    stream.expect(length);
    if (length >= 0 && canWait()) {
      synchronized (exchange) {
        exchange.unsentFor(Unsent.Kind.SETTING).length = length;
      }
    } else {
      exchange.host().setResponseLength(length);
    }
  }

  @Override
  public Locale getLocale() {
    return Locale.forLanguageTag(exchange.host().responseLocale());
  }

  @Override
  public void setLocale(@Nullable Locale locale) {
    exchange.host().setResponseLocale(locale == null ? null : locale.toLanguageTag());
  }

  @Override
  public void addCookie(Cookie cookie) {
    exchange.host().addCookie(new CookieFacts(cookie));
  }

  @Override
  public boolean containsHeader(String name) {
    return exchange.host().hasResponseHeader(name);
  }

  @Override
  public @Nullable String getHeader(String name) {
    return exchange.host().responseHeader(name);
  }

  @Override
  public Collection<String> getHeaders(String name) {
    return new ArrayList<>(Arrays.asList(exchange.host().responseHeaders(name)));
  }

  @Override
  public Collection<String> getHeaderNames() {
    return new ArrayList<>(Arrays.asList(exchange.host().responseHeaderNames()));
  }

  @Override
  public void setHeader(String name, @Nullable String value) {
    if (!postpone(Output.SET, name, value)) {
      exchange.host().setHeader(name, value);
    }
  }

  @Override
  public void addHeader(String name, @Nullable String value) {
    if (!postpone(Output.ADD, name, value)) {
      exchange.host().addHeader(name, value);
    }
  }

  @Override
  public void setIntHeader(String name, int value) {
    exchange.host().setIntHeader(name, value);
  }

  @Override
  public void addIntHeader(String name, int value) {
    exchange.host().addIntHeader(name, value);
  }

  @Override
  public void setDateHeader(String name, long date) {
    exchange.host().setDateHeader(name, date);
  }

  @Override
  public void addDateHeader(String name, long date) {
    exchange.host().addDateHeader(name, date);
  }

  @Override
  public @Nullable Supplier<Map<String, String>> getTrailerFields() {
    return trailers;
  }

  @Override
  public void setTrailerFields(Supplier<Map<String, String>> supplier) {
    exchange.host().promiseTrailers();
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
      exchange.host().setTrailers(Pairs.flatten(fields));
    }
  }

  /** Returns whether the header waits. Two of them are also settings, whose order counts. */
  private boolean postpone(String change, @Nullable String name, @Nullable String value) {
    if (value != null && "Content-Type".equalsIgnoreCase(name)) {
      isSureToOpen &= Encodings.isCommonIn(value);
      return false;
    } else if (name == null
        || value == null
        || "Content-Length".equalsIgnoreCase(name)
        || !canWait()) {
      return false;
    }
    synchronized (exchange) {
      Collections.addAll(exchange.unsentFor(Unsent.Kind.SETTING).headers, change, name, value);
    }
    return true;
  }

  /** Whether a change can wait. One that tracking may block must fail where it is made. */
  private boolean canWait() {
    return isSureToOpen && !Secrecy.isOn();
  }

  private void open(Body body) throws IOException {
    if (opened == body) {
      return;
    }
    if (opened == null && isSureToOpen) {
      synchronized (exchange) {
        Unsent unsent = exchange.unsentFor(Unsent.Kind.SETTING);
        unsent.opensStream = body == Body.BYTES;
        unsent.opensWriter = body == Body.TEXT;
      }
    } else if (body == Body.BYTES) {
      exchange.host().openStream();
    } else {
      exchange.host().openWriter();
    }
    opened = body;
  }

  private void forgetOpening() {
    opened = null;
    isSureToOpen = false;
  }
}
