package dev.genet.internal.servlet.enclave;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The encodings that every JVM has. The host deals with all others, so the enclave needs none. */
final class Encodings {
  private static final String PARAMETER = "charset=";

  private Encodings() {}

  static @Nullable Charset common(@Nullable String name) {
    if ("UTF-8".equalsIgnoreCase(name)) {
      return StandardCharsets.UTF_8;
    }
    return "ISO-8859-1".equalsIgnoreCase(name) ? StandardCharsets.ISO_8859_1 : null;
  }

  /** Whether a content type has no parameter but, perhaps, a common encoding. */
  static boolean isCommonIn(String contentType) {
    int semicolon = contentType.indexOf(';');
    String rest = contentType.substring(semicolon + 1).trim();
    return semicolon < 0
        || (rest.regionMatches(true, 0, PARAMETER, 0, PARAMETER.length())
            && common(rest.substring(PARAMETER.length())) != null);
  }
}
