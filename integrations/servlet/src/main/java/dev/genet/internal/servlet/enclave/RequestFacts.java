package dev.genet.internal.servlet.enclave;

import dev.genet.internal.servlet.wire.Address;
import dev.genet.internal.servlet.wire.CookieFacts;
import dev.genet.internal.servlet.wire.Head;
import dev.genet.internal.servlet.wire.Pairs;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.ServletConnection;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletMapping;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a request says of its first line, its connection and its headers. What the head does not
 * say, it asks the host.
 */
abstract class RequestFacts implements HttpServletRequest {
  private final Exchange exchange;
  private final Head head;
  private @Nullable Address address;
  private @Nullable Pairs headers;
  private Cookie @Nullable [] cookies;

  RequestFacts(Exchange exchange, Head head) {
    this.exchange = exchange;
    this.head = head;
    address = head.address;
  }

  @Override
  public String getMethod() {
    return head.method;
  }

  @Override
  public @Nullable String getRequestURI() {
    return address().uri;
  }

  @Override
  public StringBuffer getRequestURL() {
    return new StringBuffer(exchange.host().requestUrl());
  }

  @Override
  public @Nullable String getQueryString() {
    return address().query;
  }

  @Override
  public @Nullable String getProtocol() {
    return address().protocol;
  }

  @Override
  public @Nullable String getScheme() {
    return exchange.host().scheme();
  }

  @Override
  public @Nullable String getContextPath() {
    return address().contextPath;
  }

  @Override
  public @Nullable String getServletPath() {
    return address().servletPath;
  }

  @Override
  public @Nullable String getPathInfo() {
    return address().pathInfo;
  }

  @Override
  public @Nullable String getPathTranslated() {
    return exchange.host().pathTranslated();
  }

  @Override
  public HttpServletMapping getHttpServletMapping() {
    return new Mapping(exchange.host().mapping());
  }

  @Override
  public DispatcherType getDispatcherType() {
    return DispatcherType.values()[head.dispatcherType];
  }

  @Override
  public @Nullable String getServerName() {
    return exchange.host().serverName();
  }

  @Override
  public int getServerPort() {
    return exchange.host().serverPort();
  }

  @Override
  public @Nullable String getRemoteAddr() {
    return address().remote;
  }

  @Override
  public @Nullable String getRemoteHost() {
    return exchange.host().remoteHost();
  }

  @Override
  public int getRemotePort() {
    return exchange.host().remotePort();
  }

  @Override
  public @Nullable String getLocalAddr() {
    return exchange.host().localAddress();
  }

  @Override
  public @Nullable String getLocalName() {
    return exchange.host().localName();
  }

  @Override
  public int getLocalPort() {
    return exchange.host().localPort();
  }

  @Override
  public boolean isSecure() {
    return exchange.host().isSecure();
  }

  @Override
  public @Nullable String getRequestId() {
    return exchange.host().requestId();
  }

  @Override
  public @Nullable String getProtocolRequestId() {
    return exchange.host().protocolRequestId();
  }

  @Override
  public ServletConnection getServletConnection() {
    return Connection.of(exchange.host().connection());
  }

  @Override
  public @Nullable String getHeader(String name) {
    return head.isUnwrapped ? headers().firstIgnoringCase(name) : exchange.host().header(name);
  }

  @Override
  public Enumeration<String> getHeaders(String name) {
    return Collections.enumeration(
        head.isUnwrapped
            ? headers().allIgnoringCase(name)
            : Arrays.asList(exchange.host().headers(name)));
  }

  @Override
  public Enumeration<String> getHeaderNames() {
    return Collections.enumeration(
        head.isUnwrapped
            ? headers().toMap().keySet()
            : Arrays.asList(exchange.host().headerNames()));
  }

  @Override
  public int getIntHeader(String name) {
    if (!head.isUnwrapped) {
      return exchange.host().intHeader(name);
    }
    String value = getHeader(name);
    return value == null ? -1 : Integer.parseInt(value);
  }

  @Override
  public long getDateHeader(String name) {
    return head.isUnwrapped && getHeader(name) == null ? -1 : exchange.host().dateHeader(name);
  }

  @Override
  public Map<String, String> getTrailerFields() {
    return new Pairs(exchange.host().trailers()).toMap();
  }

  @Override
  public boolean isTrailerFieldsReady() {
    return exchange.host().areTrailersReady();
  }

  @Override
  public Locale getLocale() {
    return getLocales().nextElement();
  }

  @Override
  public Enumeration<Locale> getLocales() {
    List<Locale> locales = new ArrayList<>();
    for (String tag : exchange.host().locales()) {
      locales.add(Locale.forLanguageTag(tag));
    }
    return Collections.enumeration(locales);
  }

  @Override
  public Cookie @Nullable [] getCookies() {
    if (cookies == null) {
      CookieFacts[] given = exchange.host().cookies();
      if (given == null) {
        return null;
      }

      Cookie[] all = new Cookie[given.length];
      for (int i = 0; i < all.length; i++) {
        all[i] = given[i].toCookie();
      }
      cookies = all;
    }
    return cookies;
  }

  @Override
  public @Nullable String getContentType() {
    return head.type;
  }

  @Override
  public int getContentLength() {
    long length = getContentLengthLong();
    return length < Integer.MAX_VALUE ? (int) length : -1;
  }

  @Override
  public long getContentLengthLong() {
    return head.length;
  }

  private Address address() {
    if (address == null) {
      address = exchange.host().address();
    }
    return address;
  }

  private Pairs headers() {
    if (headers == null) {
      headers = new Pairs(head.headers != null ? head.headers : exchange.host().allHeaders());
    }
    return headers;
  }
}
