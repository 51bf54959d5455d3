package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;

/**
 * An HTTP response: each char of its texts is one byte.
 *
 * @param end what follows the last whole chunk: the closing chunk and trailers, if any
 */
record Reply(String head, String body, String end) {
  static Reply read(InputStream in) throws IOException {
    String[] halves = new String(in.readAllBytes(), ISO_8859_1).split("\r\n\r\n", 2);
    String rest = halves.length > 1 ? halves[1] : "";
    if (!halves[0].contains("Transfer-Encoding: chunked")) {
      return new Reply(halves[0], rest, "");
    }
    StringBuilder body = new StringBuilder();
    int position = 0;
    while (position < rest.length() && rest.charAt(position) != '0') {
      int start = rest.indexOf("\r\n", position) + 2;
      int size = Integer.parseInt(rest, position, start - 2, 16);
      body.append(rest, start, start + size);
      position = start + size + 2;
    }
    return new Reply(halves[0], body.toString(), rest.substring(position));
  }

  int status() {
    return Integer.parseInt(head, 9, 12, 10);
  }

  String text() {
    return new String(body.getBytes(ISO_8859_1), UTF_8);
  }

  /** Without what differs between any two requests or applications. */
  String comparable() {
    return (head + "\n\n" + body + end)
        .replaceAll("(Date|Retry-After): .*", "$1")
        .replaceAll("(?i)(JSESSIONID=)\\w+", "$1")
        .replace("/genet", "/plain");
  }
}
