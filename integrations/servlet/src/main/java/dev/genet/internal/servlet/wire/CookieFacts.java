package dev.genet.internal.servlet.wire;

import jakarta.servlet.http.Cookie;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cookie as it crosses, on any version of the API. */
@SuppressWarnings({"deprecation", "removal"})
public final class CookieFacts {
  private final String name;
  private final @Nullable String value;
  private final @Nullable String domain;
  private final @Nullable String path;
  private final int maxAge;
  private final boolean isSecure;
  private final boolean isHttpOnly;
  private final @Nullable String comment;
  private final int version;

  /** As {@link Pairs}. Empty before Servlet 6. */
  private final String[] attributes;

  public CookieFacts(Cookie cookie) {
    name = cookie.getName();
    value = cookie.getValue();
    domain = cookie.getDomain();
    path = cookie.getPath();
    maxAge = cookie.getMaxAge();
    isSecure = cookie.getSecure();
    isHttpOnly = cookie.isHttpOnly();
    comment = cookie.getComment();
    version = cookie.getVersion();
    attributes = Api.HAS_ATTRIBUTES ? Pairs.flatten(cookie.getAttributes()) : new String[0];
  }

  public Cookie toCookie() {
    Cookie cookie = new Cookie(name, value);
    if (Api.HAS_ATTRIBUTES) {
      for (Map.Entry<String, String> attribute : new Pairs(attributes).toMap().entrySet()) {
        cookie.setAttribute(attribute.getKey(), attribute.getValue());
      }
    }
    // Setting even a default may add an attribute that the original does not have.
    if (domain != null && cookie.getDomain() == null) {
      cookie.setDomain(domain);
    }
    if (path != null) {
      cookie.setPath(path);
    }
    if (maxAge != cookie.getMaxAge()) {
      cookie.setMaxAge(maxAge);
    }
    if (isSecure != cookie.getSecure()) {
      cookie.setSecure(isSecure);
    }
    if (isHttpOnly != cookie.isHttpOnly()) {
      cookie.setHttpOnly(isHttpOnly);
    }
    cookie.setComment(comment);
    cookie.setVersion(version);
    return cookie;
  }

  private static final class Api {
    static final boolean HAS_ATTRIBUTES = hasAttributes();

    private static boolean hasAttributes() {
      try {
        return new Cookie("probe", "").getAttributes() != null;
      } catch (NoSuchMethodError beforeServlet6) {
        return false;
      }
    }
  }
}
