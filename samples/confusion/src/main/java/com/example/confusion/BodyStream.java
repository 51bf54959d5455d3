package com.example.confusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;

/** The bytes that a client sent. */
@SuppressWarnings("InputStreamSlowMultibyteRead")
final class BodyStream extends InputStream {
  private final byte[] bytes;
  private int position;

  BodyStream(String text) {
    bytes = text.getBytes(UTF_8);
  }

  @Override
  public int read() {
    return position < bytes.length ? bytes[position++] & 0xff : -1;
  }
}
