package com.example.confusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.util.UUID;

/** Reads a made-up secret from wherever it runs, as a file's stream reads from its descriptor. */
@SuppressWarnings("InputStreamSlowMultibyteRead")
final class SecretStream extends InputStream {
  private static final byte[] SECRET = ("made-up secret " + UUID.randomUUID()).getBytes(UTF_8);

  private int position;

  @Override
  public int read() {
    return position < SECRET.length ? SECRET[position++] & 0xff : -1;
  }
}
