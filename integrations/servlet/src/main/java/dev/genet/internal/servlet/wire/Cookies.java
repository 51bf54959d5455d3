package dev.genet.internal.servlet.wire;

import jakarta.servlet.http.Cookie;
import java.util.Map;

/** Takes cookies apart and puts them together, on any version of the API. */
@SuppressWarnings({"deprecation", "removal"})
public final class Cookies {
  private static final boolean HAVE_ATTRIBUTES = haveAttributes();

  private Cookies() {}

  public static Row toRow(Cookie cookie) {
    return Row.of(
        cookie.getName(),
        cookie.getValue(),
        cookie.getDomain(),
        cookie.getPath(),
        cookie.getMaxAge(),
        cookie.getSecure(),
        cookie.isHttpOnly(),
        cookie.getComment(),
        cookie.getVersion(),
        HAVE_ATTRIBUTES ? Pairs.flatten(cookie.getAttributes()) : new String[0]);
  }

  public static Cookie fromRow(Row row) {
    Cookie cookie = new Cookie(row.text(0), row.optionalText(1));
    if (HAVE_ATTRIBUTES) {
      for (Map.Entry<String, String> attribute : new Pairs(row.texts(9)).toMap().entrySet()) {
        cookie.setAttribute(attribute.getKey(), attribute.getValue());
      }
    }
    // Setting even a default may add an attribute that the original does not have.
    if (!row.isNull(2) && cookie.getDomain() == null) {
      cookie.setDomain(row.text(2));
    }
    if (!row.isNull(3)) {
      cookie.setPath(row.text(3));
    }
    if (row.number(4) != cookie.getMaxAge()) {
      cookie.setMaxAge(row.number(4));
    }
    if (row.flag(5) != cookie.getSecure()) {
      cookie.setSecure(row.flag(5));
    }
    if (row.flag(6) != cookie.isHttpOnly()) {
      cookie.setHttpOnly(row.flag(6));
    }
    cookie.setComment(row.optionalText(7));
    cookie.setVersion(row.number(8));
    return cookie;
  }

  private static boolean haveAttributes() {
    try {
      return new Cookie("probe", "").getAttributes() != null;
    } catch (NoSuchMethodError beforeServlet6) {
      return false;
    }
  }
}
