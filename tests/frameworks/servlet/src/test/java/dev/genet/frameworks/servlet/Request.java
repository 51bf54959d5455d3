package dev.genet.frameworks.servlet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;

/** An HTTP request, byte for byte: each char of its texts is one byte. */
record Request(String method, String path, String headers, String body) {
  static Request of(String method, String path) {
    return new Request(method, path, "Host: shop.test:81\r\nConnection: close\r\n", "");
  }

  Request with(String... more) {
    return new Request(method, path, headers + String.join("\r\n", more) + "\r\n", body);
  }

  Request withBody(String type, String text, Charset charset) {
    String bytes = new String(text.getBytes(charset), ISO_8859_1);
    return with("Content-Type: " + type, "Content-Length: " + bytes.length()).withRaw(bytes);
  }

  Request withRaw(String bytes) {
    return new Request(method, path, headers, bytes);
  }

  Request under(String contextPath) {
    return new Request(method, contextPath + path, headers, body);
  }

  byte[] toBytes() {
    return (method + " " + path + " HTTP/1.1\r\n" + headers + "\r\n" + body).getBytes(ISO_8859_1);
  }

  @Override
  public String toString() {
    return method + " " + path + " " + headers.lines().skip(2).toList();
  }
}
