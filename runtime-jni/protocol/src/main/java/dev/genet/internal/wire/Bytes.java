package dev.genet.internal.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Byte chores that Java 8 has no single call for. */
public final class Bytes {
  private Bytes() {}

  public static byte[] read(URL resource) throws IOException {
    URLConnection connection = resource.openConnection();
    // A cached JAR would stay open, and stale once the file is replaced.
    connection.setUseCaches(false);
    try (InputStream in = connection.getInputStream()) {
      return read(in);
    }
  }

  /** Leaves the stream open. */
  public static byte[] read(InputStream in) throws IOException {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
      all.write(buffer, 0, count);
    }
    return all.toByteArray();
  }

  public static String sha256(byte[] bytes) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
      StringBuilder hex = new StringBuilder();
      for (byte part : digest) {
        hex.append(Character.forDigit((part >> 4) & 15, 16))
            .append(Character.forDigit(part & 15, 16));
      }
      return hex.toString();
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
