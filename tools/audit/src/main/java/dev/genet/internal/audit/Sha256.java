package dev.genet.internal.audit;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.codec.digest.DigestUtils;

/** Digests in hexadecimal, as the signed list has them. */
final class Sha256 {
  private Sha256() {}

  static String of(byte[] bytes) {
    return DigestUtils.sha256Hex(bytes);
  }

  static String of(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return DigestUtils.sha256Hex(in);
    }
  }

  /** Empty for a file that cannot be read. */
  static String orEmpty(Path file) {
    try {
      return of(file);
    } catch (IOException e) {
      return "";
    }
  }
}
