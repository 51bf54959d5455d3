package com.example.confusion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The entry class. It echoes each request's body, with a tag that only the secret can make. */
final class HttpResponder {
  private static final String TAG = "HmacSHA256";
  private static final int TAG_BYTES = 8;

  String service(Request request) throws IOException {
    byte[] body = request.body().readAllBytes();
    return "200 " + request.path() + " \"" + new String(body, UTF_8) + "\", tag " + tagOf(body);
  }

  private static String tagOf(byte[] body) throws IOException {
    try (InputStream secret = new SecretStream()) {
      Mac mac = Mac.getInstance(TAG);
      mac.init(new SecretKeySpec(secret.readAllBytes(), TAG));
      return HexFormat.of().formatHex(mac.doFinal(body), 0, TAG_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
